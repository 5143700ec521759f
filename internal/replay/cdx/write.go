package cdx

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Scanner visits the lines of a scan. If its effort runs out, it gives the place to go on from.
type Scanner func(q archive.Query, visit func(Line) error) (rest archive.Bookmark, _ error)

// MediaType is that of the reply.
func (q Query) MediaType() string {
	return cmp.Or(map[string]string{
		"json": "application/x-ndjson", "link": "application/link-format",
	}[q.output], "text/plain; charset=utf-8")
}

// Write answers the query. Where more lines may follow, an empty line and a
// resumeKey end the reply: at the limit if that was asked for, and always where
// the effort ran out. Site is the replay site's address.
func (q Query) Write(w io.Writer, site string, scan Scanner) error {
	written := 0
	write := func(l Line) error {
		if written++; written > 1 && q.output == "link" {
			fmt.Fprint(w, ",\n")
		}
		return postgres.Done(io.WriteString(w, q.format(l, site)))
	}
	if !q.closest.IsZero() {
		return q.writeClosest(scan, write)
	}
	var last Line
	var limited bool
	rest, err := scan(q.Query, func(l Line) error {
		repeats := q.collapse != "" && written > 0 && l.get(q.collapse) != "" &&
			l.get(q.collapse) == last.get(q.collapse)
		if !q.passes(l) || repeats {
			return nil
		}
		if limited = written >= q.limit; limited {
			return archive.ErrEnough
		}
		last = l
		return write(l)
	})
	if limited && q.wantsResuming {
		rest = last.capture.Bookmark()
	}
	if err == nil && rest.Key != "" && (q.Page < 0 || limited) {
		_, err = fmt.Fprintf(w, "\n%s\n", base64.RawURLEncoding.EncodeToString([]byte(rest.String())))
	}
	return err
}

func (q Query) passes(l Line) bool {
	return !slices.ContainsFunc(q.filters, func(f filter) bool { return !f.passes(l) })
}

// writeClosest reads one address outward from the time, and anything wider from end to end.
func (q Query) writeClosest(scan Scanner, write func(Line) error) error {
	limit, scans := min(q.limit, mostSorted), []archive.Query{q.Query}
	outward := q.Match == weburl.Exact && q.Page < 0
	if outward {
		earlier, later := q.Query, q.Query
		if earlier.Backward = true; q.To.IsZero() || q.closest.Before(q.To) {
			earlier.To = q.closest
		}
		if later.Backward = false; !q.closest.Before(q.From) {
			later.From = q.closest.Add(time.Second)
		}
		scans = []archive.Query{earlier, later}
	}
	var lines []Line
	for _, part := range scans {
		taken := 0
		_, err := scan(part, func(l Line) error {
			if !q.passes(l) {
				return nil
			}
			if lines, taken = append(lines, l), taken+1; len(lines) > 2*mostSorted {
				lines = q.nearest(lines, limit)
			}
			if outward && taken >= limit {
				return archive.ErrEnough
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, l := range q.nearest(lines, limit) {
		if err := write(l); err != nil {
			return err
		}
	}
	return nil
}

func (q Query) nearest(lines []Line, limit int) []Line {
	distance := func(l Line) int64 {
		seconds := l.capture.At.Unix() - q.closest.Unix()
		return max(seconds, -seconds)
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(distance(a), distance(b)) })
	return lines[:min(len(lines), limit)]
}

func (q Query) format(l Line, site string) string {
	fields := l.fields
	if q.fields != nil {
		fields = postgres.Map(q.fields, func(name string) field { return field{name, l.get(name)} })
	}
	switch {
	case q.output == "link":
		return replay.MementoLink(site, l.capture, "memento")
	case q.output == "text" && q.fields != nil:
		values := postgres.Map(fields, func(f field) string { return cmp.Or(f.value, "-") })
		return strings.Join(values, " ") + "\n"
	case q.output == "json":
		return asJSON(fields) + "\n"
	}
	return l.cdxj(fields) + "\n"
}
