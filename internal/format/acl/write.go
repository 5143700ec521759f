package acl

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

const chunkSize = 64 << 10

type rule struct {
	key string
	verdict
}

// pywb searches by halves, in falling order of bytes.
func sortForPywb(rules []rule) {
	slices.SortFunc(rules, func(a, b rule) int { return strings.Compare(b.key, a.key) })
}

// WriteTo writes the .aclj file.
func (f File) WriteTo(w io.Writer) (int64, error) {
	var written int64
	var chunk []byte
	for i, r := range f.rules {
		for _, fields := range r.lines() {
			chunk = fmt.Appendf(chunk, "%s - %s\n", r.key, fields)
		}
		if len(chunk) < chunkSize && i < len(f.rules)-1 {
			continue
		}
		n, err := w.Write(chunk)
		if written += int64(n); err != nil {
			return written, fmt.Errorf("write ACL file: %w", err)
		}
		chunk = chunk[:0]
	}
	return written, nil
}

// lines has the fields for everyone, and for the reading room if they differ.
// "block" admits that a capture exists, and "exclude" does not.
func (v verdict) lines() []string {
	closing := "exclude"
	if v.blocked.isEmpty() {
		closing = "block"
	}
	public, room := fields(closing, v.public), fields(closing, v.blocked)
	if public == room {
		return []string{"{" + public + "}"}
	}
	lines := []string{"{" + public + "}", "{" + room + `, "user": "` + ReadingRoomUser + `"}`}
	slices.Sort(lines)
	slices.Reverse(lines)
	return lines
}

// fields closes the period. pywb reads one date a line, so of two the later is kept.
func fields(closing string, closed period) string {
	access := `"access": "` + closing + `"`
	switch {
	case closed.isEmpty():
		return `"access": "allow"`
	case closed.before != forever:
		return access + `, "before": "` + timestamp(closed.before) + `"`
	case closed.from != dawn:
		return access + `, "after": "` + timestamp(closed.from-1) + `"`
	}
	return access
}

func timestamp(second int64) string { return time.Unix(second, 0).UTC().Format("20060102150405") }
