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
func (c Clock) Today() time.Time {
	year, month, day := c.Now().In(c.Zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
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
