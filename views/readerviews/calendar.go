package readerviews

import (
	"cmp"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/weburl"
)

// mostListed is how many captures of a year are listed one by one.
const mostListed = 1500

// Calendar is the captures of one address, and those of one year in full.
type Calendar struct {
	URL           weburl.URL
	Zone          *time.Location
	InReadingRoom bool
	// Year is 0 for that of the newest capture.
	Year int
	// Years are the newest first.
	Years []YearCount

	newest  access.Decision
	entries []*entry
	later   *entry
}

// YearCount is how many captures a year has.
type YearCount struct {
	Year  int
	Count int64
}

type entry struct {
	access.Listed
	// changed says that the content differs from the capture's before.
	changed bool
}

// Add takes the captures, the newest first. That a closed one differs is not told.
func (c *Calendar) Add(l access.Listed) {
	if l.SelfRedirect || c.later != nil && c.later.At.Equal(l.At) {
		return
	}
	if c.later == nil {
		c.newest = l.Decision
	} else if l.Admits(c.InReadingRoom) && c.later.Admits(c.InReadingRoom) {
		c.later.changed = l.Digest != c.later.Digest && l.Digest != "" && c.later.Digest != ""
	}
	year := l.At.In(c.Zone).Year()
	if len(c.Years) == 0 || c.Years[len(c.Years)-1].Year != year {
		c.Years = append(c.Years, YearCount{Year: year})
	}
	c.Years[len(c.Years)-1].Count++
	if c.Year, c.later = cmp.Or(c.Year, year), (&entry{Listed: l}); year == c.Year {
		c.entries = append(c.entries, c.later)
	}
}

// day is a day's captures, the newest first.
type day []*entry

func (d day) changed() bool {
	return slices.ContainsFunc(d, func(e *entry) bool { return e.changed })
}

func (c Calendar) days() map[string]day {
	days := map[string]day{}
	for _, e := range c.entries {
		date := e.At.In(c.Zone).Format(time.DateOnly)
		days[date] = append(days[date], e)
	}
	return days
}

// weeksOf starts on Mondays, with a zero time where the month has no day.
func weeksOf(year int, month time.Month) [][]time.Time {
	first := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	dates := make([]time.Time, (first.Weekday()+6)%7)
	for date := first; date.Month() == month; date = date.AddDate(0, 0, 1) {
		dates = append(dates, date)
	}
	return slices.Collect(slices.Chunk(dates, 7))
}
