package cdx

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/replay"
)

// Line is what a reader may know of one capture.
type Line struct {
	capture archive.Capture
	fields  []field
}

type field struct{ name, value string }

// Closed is the line of a capture whose content the reader may not see, or guess by its digest.
func Closed(c archive.Capture) Line {
	line := common(c)
	line.fields = append(line.fields, field{"access", "reading-room"})
	return line
}

// Open is the whole line.
func Open(c archive.Capture, file string) Line {
	line := common(c)
	line.fields = append(line.fields,
		field{"digest", strings.TrimPrefix(c.Digest, "sha1:")},
		field{"length", strconv.FormatInt(c.Length, 10)},
		field{"offset", strconv.FormatInt(c.Offset, 10)}, field{"filename", file})
	return line
}

func common(c archive.Capture) Line {
	mediaType := cmp.Or(c.MediaType, "unk")
	if c.IsRevisit() {
		mediaType = "warc/revisit"
	}
	return Line{c, append(make([]field, 0, 9),
		field{"urlkey", c.Key},
		field{"timestamp", replay.Timestamp(c.At)},
		field{"url", c.URL.String()},
		field{"mime", mediaType}, field{"status", strconv.Itoa(c.Status)})}
}

// fieldName also knows the names of the Internet Archive's server.
func fieldName(name string) string {
	return cmp.Or(map[string]string{
		"original": "url", "mimetype": "mime", "statuscode": "status",
	}[name], name)
}

func (l Line) get(name string) string {
	for _, f := range l.fields {
		if f.name == name {
			return f.value
		}
	}
	return ""
}

func (l Line) cdxj(fields []field) string {
	rest := slices.DeleteFunc(slices.Clone(fields), func(f field) bool {
		return f.name == "urlkey" || f.name == "timestamp"
	})
	return l.get("urlkey") + " " + l.get("timestamp") + " " + asJSON(rest)
}

func asJSON(fields []field) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	before := "{"
	for _, f := range fields {
		if f.value == "" {
			continue
		}
		for _, part := range []string{f.name, f.value} {
			text.WriteString(before)
			_ = encoder.Encode(part) // A string always encodes.
			text.Truncate(text.Len() - 1)
			before = ": "
		}
		before = ", "
	}
	return cmp.Or(text.String(), "{") + "}"
}

// filter is [!][=|~][field:]text: the text is contained, equal, or a regular expression.
type filter struct {
	inverted bool
	field    string
	matches  func(string) bool
}

func parseFilter(text string) (f filter, _ error) {
	const longest = 1000
	if len(text) > longest {
		return f, fmt.Errorf("it is over %d bytes", longest)
	}
	text, f.inverted = strings.CutPrefix(text, "!")
	text, isExact := strings.CutPrefix(text, "=")
	text, isPattern := strings.CutPrefix(text, "~")
	if name, rest, named := strings.Cut(text, ":"); named {
		f.field, text = fieldName(name), rest
	}
	f.matches = func(value string) bool {
		return value == text || !isExact && strings.Contains(value, text)
	}
	if !isPattern {
		return f, nil
	}
	pattern, err := regexp.Compile("^(?:" + text + ")")
	f.matches = pattern.MatchString
	return f, err
}

func (f filter) passes(l Line) bool {
	if f.field == "" {
		return f.matches(l.cdxj(l.fields)) != f.inverted
	}
	return f.matches(l.get(f.field)) != f.inverted
}
