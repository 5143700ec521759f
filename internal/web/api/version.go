package api

import (
	"cmp"
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/waadmin/waadmin/internal/fault"
)

// Condition makes a change depend on the version that the caller has seen.
type Condition struct {
	IfMatch string `header:"If-Match" doc:"The ETag that the object had when it was read, or *."`
}

func etag(version int64) string { return `"` + strconv.FormatInt(version, 10) + `"` }

// holds passes where no condition is given. A weak tag counts, since a proxy
// that compresses replies weakens ours.
func (c Condition) holds(version int64) error {
	for tag := range strings.SplitSeq(c.IfMatch, ",") {
		tag = strings.TrimPrefix(strings.TrimSpace(tag), "W/")
		if c.IfMatch == "" || tag == "*" || tag == etag(version) {
			return nil
		}
	}
	return refusal(http.StatusPreconditionFailed, "stale", "it has changed since it was read")
}

// Patch is the fields to change. Those that it does not name stay as they are.
type Patch[B any] struct {
	Condition
	Body named[B]
}

// named holds only the fields that were sent.
type named[B any] map[string]json.RawMessage

// Schema has huma check and describe them as a B's.
func (named[B]) Schema(r huma.Registry) *huma.Schema {
	return r.Schema(reflect.TypeFor[B](), true, "")
}

// over lays the patch over the fields as they are at that version.
func (p Patch[B]) over(current B, version int64) (merged B, _ error) {
	if p.IfMatch == "" {
		return merged, refusal(http.StatusPreconditionRequired, "no_version",
			"send If-Match with the ETag that was read, or * to change whatever is there")
	}
	var fields named[B]
	text, err := json.Marshal(current)
	if err := cmp.Or(err, json.Unmarshal(text, &fields)); err != nil {
		return merged, err
	}
	for name, value := range p.Body {
		fields[strings.ToLower(name)] = value // Huma and package json take a name in any case.
	}
	text, err = json.Marshal(fields)
	return merged, cmp.Or(
		err, p.holds(version), json.Unmarshal(text, &merged), tidy(reflect.ValueOf(&merged)),
	)
}

// ineffective says of some fields whether they were given a value that the desk would pass
// over. Its pages have no such field at that point, and a program must be told.
type ineffective map[string]bool

func (fields ineffective) refuse() error {
	problems := fault.Invalid{}
	for name, given := range fields {
		if given {
			problems.Add(name, "not_in_this_step")
		}
	}
	return problems.Err()
}

// tagged is an answer with its version.
type tagged[J any] struct {
	ETag string `header:"ETag"`
	Body J
}
