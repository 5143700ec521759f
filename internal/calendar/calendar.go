// Package calendar tells the day in the library's time zone, and reads dates
// as people type them. A date is a time.Time at midnight UTC.
package calendar

import (
	"errors"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"
)

// Clock is a clock that hangs in the library.
type Clock struct {
	clockwork.Clock
	Zone *time.Location
}

// Today is the date that the library's calendar shows.
func (c Clock) Today() time.Time { return c.DayOf(c.Now()) }

// DayOf is the library's date at a moment.
func (c Clock) DayOf(t time.Time) time.Time {
	year, month, day := t.In(c.Zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// StartOf is the first moment of a date in the library, or nil for no date.
func (c Clock) StartOf(date *time.Time) *time.Time {
	if date == nil {
		return nil
	}
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, c.Zone)
	if c.DayOf(start).Before(*date) {
		start = start.Add(time.Hour) // Summer time began at this midnight.
	}
	return &start
}

// EndOf is the first moment after a date in the library, or nil for no date.
func (c Clock) EndOf(date *time.Time) *time.Time {
	if date == nil {
		return nil
	}
	return c.StartOf(new(date.AddDate(0, 0, 1)))
}

// AddMonths keeps the library's day of the month and time of day. Where the
// month has no such day, it gives the moment at which that month ends.
func (c Clock) AddMonths(t time.Time, months int) time.Time {
	t = t.In(c.Zone)
	later := t.AddDate(0, months, 0)
	if later.Day() < t.Day() {
		return time.Date(later.Year(), later.Month(), 1, 0, 0, 0, 0, c.Zone)
	}
	return later
}

// ErrDate is returned for text that is no date.
var ErrDate = errors.New("not a date such as 2024-03-01 or 1. 3. 2024")

// Parse reads "2024-03-01" or "1. 3. 2024". Empty text is no date: nil.
func Parse(text string) (*time.Time, error) {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), ". ", ".")
	if text == "" {
		return nil, nil
	}
	for _, layout := range []string{time.DateOnly, "2.1.2006"} {
		// An earlier year is a slip of the finger, such as 0024 for 2024.
		if date, err := time.Parse(layout, text); err == nil && date.Year() >= 1900 {
			return &date, nil
		}
	}
	return nil, ErrDate
}

// Format writes a date as "2024-03-01", and no date as empty text.
func Format(date *time.Time) string {
	if date == nil {
		return ""
	}
	return date.Format(time.DateOnly)
}
