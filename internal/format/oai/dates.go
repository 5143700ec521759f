package oai

import (
	"net/url"
	"time"
)

const secondLayout = "2006-01-02T15:04:05Z"

func datestamp(t time.Time) string { return t.UTC().Format(secondLayout) }

// span is the day or the second that a from or until argument names.
type span struct {
	start  time.Time
	length time.Duration
}

func (s span) end() time.Time { return s.start.Add(s.length) }

// parseSpan gives the zero span, which starts and ends at the zero time, for no date.
func parseSpan(text string) (span, bool) {
	layout, length := secondLayout, time.Second
	if len(text) == len(time.DateOnly) {
		layout, length = time.DateOnly, 24*time.Hour
	}
	start, err := time.Parse(layout, text)
	// Parse lets by fractions, hours of one digit and the year 0. XML Schema has no such year.
	if err != nil || start.Format(layout) != text || start.Year() == 0 {
		return span{}, false
	}
	return span{start, length}, true
}

func checkPeriod(args url.Values) []string {
	from, hasFrom := parseSpan(args.Get(argFrom))
	until, hasUntil := parseSpan(args.Get(argUntil))
	switch {
	case !hasFrom || !hasUntil:
		return nil
	case from.length != until.length:
		return []string{"The arguments from and until differ in granularity."}
	case from.start.After(until.start):
		return []string{"The argument from is later than until."}
	}
	return nil
}

// query selects the items of a list, from its start.
func (req request) query() Query {
	from, _ := parseSpan(req.args.Get(argFrom))
	until, _ := parseSpan(req.args.Get(argUntil))
	return Query{From: from.start, Before: until.end(), Set: req.args.Get(argSet)}
}
