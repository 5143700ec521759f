// Package cdx reads the queries of the CDX API as pywb's clients send them, and writes
// the replies. It has no database, and decides nothing about access.
package cdx

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Query is what a client asks for.
type Query struct {
	archive.Query
	// Page is -1 where none is asked for.
	Page, PageSize int
	CountPages     bool

	closest       time.Time
	limit         int
	filters       []filter
	fields        []string
	collapse      string
	output        string
	wantsResuming bool
}

const (
	usualPageSize, largestPageSize = 5, 50
	// mostSorted is how many lines a reply in order of closeness has at most.
	mostSorted  = 10_000
	mostFilters = 20
)

// Parse gives an error that names the parameter.
func Parse(values url.Values) (q Query, _ error) {
	q = Query{Page: -1, PageSize: usualPageSize, limit: math.MaxInt}
	var failure error
	for _, name := range []string{
		"url", "matchType", "from", "to", "closest", "sort", "reverse", "limit", "page", "pageSize",
		"showNumPages", "showResumeKey", "resumeKey", "output", "fl", "fields", "filter",
		"collapse",
	} {
		for _, value := range values[name] {
			if err := q.set(name, value); value != "" && err != nil {
				failure = cmp.Or(failure, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	switch {
	case failure != nil:
	case q.URL.IsZero():
		failure = errors.New("url: it is missing")
	case q.Match.Check(q.URL) != nil:
		failure = errors.New("url: a whole top-level domain cannot be listed")
	case q.Page >= 0 && q.Backward:
		failure = errors.New("page: pages go forward; use resumeKey with sort=reverse")
	}
	return q, failure
}

func (q *Query) set(name, value string) (err error) {
	if value == "" {
		return nil
	}
	isSet := value != "0" && !strings.EqualFold(value, "false")
	switch name {
	case "url":
		value, q.Match = weburl.CutWildcard(value)
		if q.URL, err = replay.ParseAddress(value); err != nil {
			return weburl.ErrSyntax
		}
	case "matchType":
		err = oneOf(value, "exact", "prefix", "host", "domain")
		q.Match = weburl.Match(strings.TrimPrefix(value, "exact"))
	case "from":
		q.From, err = replay.StartOfTimestamp(value)
	case "to":
		q.To, err = replay.ParseTimestamp(value)
	case "closest":
		q.closest, err = replay.StartOfTimestamp(value)
	case "sort":
		q.Backward, err = value == "reverse", oneOf(value, "reverse", "closest", "regular")
	case "reverse":
		q.Backward = isSet
	case "limit":
		q.limit, err = number(value, 0, math.MaxInt)
	case "page":
		q.Page, err = number(value, 0, math.MaxInt32)
	case "pageSize":
		q.PageSize, err = number(value, 1, largestPageSize)
	case "showNumPages":
		q.CountPages = isSet
	case "showResumeKey":
		q.wantsResuming = isSet
	case "resumeKey":
		place, failure := base64.RawURLEncoding.DecodeString(value)
		q.After, err = archive.ParseBookmark(string(place)), failure
	case "output":
		q.output, err = value, oneOf(value, "cdxj", "json", "text", "link")
	case "collapse":
		q.collapse = fieldName(value)
		err = oneOf(q.collapse, "urlkey", "digest", "url", "mime", "status", "timestamp")
	case "fl", "fields":
		q.fields = postgres.Map(strings.Split(value, ","), fieldName)
	case "filter":
		f, failure := parseFilter(value)
		if q.filters, err = append(q.filters, f), failure; len(q.filters) > mostFilters {
			return fmt.Errorf("there are more than %d", mostFilters)
		}
	}
	return err
}

func oneOf(value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%.40q is not one of %s", value, strings.Join(allowed, ", "))
}

func number(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%.40q is not a number from %d to %d", text, least, most)
	}
	return n, nil
}
