package texts

import (
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/number"
)

// Date writes a calendar date, which has no time zone.
func (l Locale) Date(date time.Time) string {
	if l.Lang == Czech {
		return date.Format("2.\u00a01.\u00a02006")
	}
	return date.Format("2\u00a0Jan\u00a02006")
}

// Day writes the library's date at a moment.
func (l Locale) Day(t time.Time) string { return l.Date(t.In(l.zone)) }

// Year writes the library's year at a moment.
func (l Locale) Year(t time.Time) string { return t.In(l.zone).Format("2006") }

// Time writes the library's date and time at a moment.
func (l Locale) Time(t time.Time) string { return l.Day(t) + t.In(l.zone).Format(" 15:04") }

// Instant is Time with its seconds, by which captures differ.
func (l Locale) Instant(t time.Time) string { return l.Time(t) + t.Format(":05") }

// Weekday is the short name of a day of the week.
func (l Locale) Weekday(day time.Weekday) string {
	return strings.Fields(l.T("calendar.weekdays"))[day]
}

// Month is the name of a month.
func (l Locale) Month(month time.Month) string {
	return strings.Fields(l.T("calendar.months"))[month-1]
}

// Number writes a count, with its thousands set apart.
func (l Locale) Number(n int64) string { return l.printer.Sprint(n) }

// Decimal writes a number with at most that many decimal places.
func (l Locale) Decimal(x float64, places int) string {
	text := l.printer.Sprint(number.Decimal(x, number.MaxFractionDigits(places)))
	return strings.Replace(text, "-", "−", 1)
}

// Bytes writes a size in decimal units.
func (l Locale) Bytes(n int64) string {
	size, units := float64(n), []string{"B", "kB", "MB", "GB", "TB", "PB"}
	for size >= 999.95 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return l.Decimal(size, 1) + "\u00a0" + units[0]
}

// Duration writes a length of time in its largest fitting unit.
func (l Locale) Duration(d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return l.Decimal(d.Seconds(), 1) + "\u00a0s"
	case d < 2*time.Hour:
		return l.Decimal(d.Minutes(), 0) + "\u00a0min"
	}
	return l.Decimal(d.Hours(), 1) + "\u00a0h"
}

// Language names the language with that ISO 639 code.
func (l Locale) Language(code string) string {
	if name := display.Languages(language.Make(l.Lang)).Name(language.Make(code)); name != "" {
		return name
	}
	return code
}

// Order gives a function that compares texts in the language's alphabet.
func (l Locale) Order() func(a, b string) int {
	return collate.New(language.Make(l.Lang)).CompareString
}
