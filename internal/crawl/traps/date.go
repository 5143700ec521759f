package traps

import (
	"regexp"
	"strings"
	"time"
)

const (
	daysInYear = 365
	secondsDay = 24 * 60 * 60
)

// date is the day that an address stands for.
type date struct {
	// family is the address with mark in place of each part of the date.
	origin, family string
	// day counts from 1970, or from the calendar's own today if the date is an offset.
	day int64
	// sure means that the numbers cannot be an item's number and a page's.
	sure bool
	// named means that the address says that it is a calendar, and has a year.
	named bool
}

// mark is in no address.
const mark = "\x00"

var (
	calendarWord = regexp.MustCompile(`(?i)[ck]alend[aer]|(?:^|[^a-z])i?cal(?:[^a-z]|$)`)
	yearFirst    = regexp.MustCompile(
		`(?:^|[/=_-])((\d{4})(?:[-/_.]|%2[Ff])(\d\d?)(?:(?:[-/_.]|%2[Ff])(\d\d?))?)(?:$|[/&._T])`)
	dayFirst = regexp.MustCompile(
		`[/=]((?:(\d\d?)(?:[-.]|%2[Ff]))?(\d\d?)(?:[-./]|%2[Ff])(\d{4}))(?:$|[/&])`)
	// pathEnd is all that may follow a date in a path without making it an article's.
	pathEnd = regexp.MustCompile(`^/?(?:\.\w+|index\.\w+)?(?:\?|$)`)
	// pathTail is a year or a packed date at the end of a path.
	pathTail = regexp.MustCompile(`/(\d{4}|\d{6}|\d{8})/?(?:\?|$)`)
)

func (a address) date() (date, bool) {
	target := a.path
	if a.query != "" {
		target += "?" + a.query
	}
	if !strings.ContainsAny(target, "0123456789") {
		return date{}, false
	}
	d, ok := writtenDate(target)
	if !ok {
		d, ok = a.parameterDate()
	}
	d.origin = a.url.Origin()
	return d, ok
}

// writtenDate finds a date that is written in one piece.
func writtenDate(target string) (date, bool) {
	if !mayHoldDate(target) {
		return date{}, false
	}
	named := calendarWord.MatchString(target)
	if m := yearFirst.FindStringSubmatchIndex(target); m != nil {
		if d, ok := dateAt(target, m, named, 2, 3, 4); ok {
			return d, true
		}
	}
	if m := dayFirst.FindStringSubmatchIndex(target); m != nil {
		return dateAt(target, m, named, 4, 3, 2)
	}
	if !named {
		return date{}, false
	}
	return packedDate(target)
}

func packedDate(target string) (date, bool) {
	m := pathTail.FindStringSubmatchIndex(target)
	if m == nil {
		return date{}, false
	}
	day, ok := packedDay(target[m[2]:m[3]])
	// An event's number looks the same, so only years near ours count.
	sure := day > -20*daysInYear && day < 130*daysInYear
	return date{family: target[:m[2]] + mark + target[m[3]:], day: day, sure: sure}, ok
}

// dateAt reads a match whose first group is the whole date.
func dateAt(target string, m []int, named bool, yearGroup, monthGroup, dayGroup int) (date, bool) {
	group := func(n int) string { return target[max(m[2*n], 0):max(m[2*n+1], 0)] }
	before, after := target[:m[2]], target[m[3]:]
	if !named && !strings.Contains(before, "?") && !pathEnd.MatchString(after) {
		return date{}, false
	}
	month := group(monthGroup)
	day, ok := dayOf(group(yearGroup), month, group(dayGroup))
	padded := month[0] == '0'
	whole := group(dayGroup) != "" && !strings.Contains(group(1), "/")
	return date{
		family: before + mark + after, day: day, sure: named || padded || whole,
		named: named && (padded || group(dayGroup) != ""),
	}, ok
}

// mayHoldDate spares most addresses the expressions. A date has a year, and
// either another number or a word for "calendar".
func mayHoldDate(target string) bool {
	numbers, longest := 0, 0
	for n := range strings.FieldsFuncSeq(target, func(r rune) bool { return r < '0' || r > '9' }) {
		numbers, longest = numbers+1, max(longest, len(n))
	}
	return longest >= len("YYYY") && (numbers > 1 || strings.Contains(strings.ToLower(target), "al"))
}

// isAbsurd reports a calendar page from 2100 on, apart from the years that
// the Buddhist era has now.
func (d date) isAbsurd() bool {
	year := time.Unix(d.day*secondsDay, 0).UTC().Year()
	return d.named && year >= 2100 && (year < 2400 || year >= 2700)
}

func (d date) pattern() string {
	quoted := regexp.QuoteMeta(d.family)
	return strings.ReplaceAll(quoted, mark, `(?:[-\d/_.]|%2[Ff])+`) + `\??$`
}
