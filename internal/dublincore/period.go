package dublincore

import (
	"regexp"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
)

var dashedYears = regexp.MustCompile(`^(\d{4}) ?\p{Pd} ?(\d{4})?$`)

// readPeriod takes a W3CDTF date, or two around a slash of which the second may
// be missing. It also takes "2019–2024" and "1. 3. 2024", and gives them as W3CDTF.
func readPeriod(problems fault.Invalid, text string) string {
	start, end, isRange := strings.Cut(dashedYears.ReplaceAllString(text, "$1/$2"), "/")
	first, ok := readMoment(start)
	if !isRange && ok {
		return first.text
	}
	if end = strings.TrimSpace(end); ok && (end == "" || end == "..") {
		return first.text + "/"
	}
	last, lastOK := readMoment(end)
	switch {
	case !ok || !lastOK:
		problems.Add("text", "period")
	case !first.start.Before(last.end):
		problems.Add("text", "end_before_start")
	}
	return first.text + "/" + last.text
}

// moment is a date of any precision, with the time that it spans.
type moment struct {
	text       string
	start, end time.Time
}

// Go's layouts alone would take an hour of one digit, and a decimal comma.
var w3cdtf = regexp.MustCompile(
	`^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?)?)?$`,
)

func readMoment(text string) (moment, bool) {
	text = strings.TrimSpace(text)
	if day, err := calendar.Parse(text); err == nil {
		text = calendar.Format(day)
	}
	for _, precision := range []struct {
		layout              string
		years, months, days int
	}{
		{layout: "2006", years: 1},
		{layout: "2006-01", months: 1},
		{layout: time.DateOnly, days: 1},
		{layout: "2006-01-02T15:04Z07:00"},
		{layout: time.RFC3339},
	} {
		if start, err := time.Parse(precision.layout, text); err == nil && w3cdtf.MatchString(text) {
			end := start.AddDate(precision.years, precision.months, precision.days)
			if end.Equal(start) {
				end = end.Add(time.Nanosecond)
			}
			return moment{text, start, end}, true
		}
	}
	return moment{}, false
}
