package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// typedDate matches three parts and the mark after the first, and perhaps a time.
var typedDate = regexp.MustCompile(`^(\d{1,4}|\pL+)([./ -]) ?(\d{1,2}|\pL+)[.,/ -] ?(\d{1,4})` +
	`(?:[T ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M|Z|[+-]\d\d:\d\d)?)?$`)

var czechMonths = strings.Fields(
	"ledna unora brezna dubna kvetna cervna cervence srpna zari rijna listopadu prosince")

// order is which of the day and the month comes first in a date such as 03/04/2024.
type order int

const (
	unsettled order = iota
	dayFirst
	monthFirst
)

// orderOf settles a column by its dates that have one reading, if they all agree.
func orderOf(rows []record, position int) order {
	seen := map[order]bool{}
	for _, row := range rows {
		if byDay, byMonth := readings(row.at(position)); (byDay == "") != (byMonth == "") {
			seen[dayFirst] = seen[dayFirst] || byDay != ""
			seen[monthFirst] = seen[monthFirst] || byMonth != ""
		}
	}
	switch {
	case seen[dayFirst] == seen[monthFirst]:
		return unsettled
	case seen[dayFirst]:
		return dayFirst
	}
	return monthFirst
}

// isoDate gives a date as YYYY-MM-DD if it has one reading, or its column's
// order chooses one. It gives anything else as it is.
func isoDate(cell string, o order) string {
	// A date cell that lost its format shows Excel's count of days: 1954 to 2099.
	if days, err := strconv.Atoi(cell); err == nil && days >= 20_000 && days <= 73_050 {
		return time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	switch byDay, byMonth := readings(cell); {
	case byDay == "" || byMonth == "" || byDay == byMonth:
		return cmp.Or(byDay, byMonth, cell)
	case o == dayFirst:
		return byDay
	case o == monthFirst:
		return byMonth
	}
	return cell
}

// readings gives the date with the day first and with the month first. They
// are the same where the way of writing leaves no doubt.
func readings(cell string) (byDay, byMonth string) {
	match := typedDate.FindStringSubmatch(strings.Join(strings.Fields(cell), " "))
	if match == nil {
		return "", ""
	}
	first, mark, second, year := match[1], match[2], match[3], match[4]
	byDay, byMonth = dateOf(year, second, first), dateOf(year, first, second)
	switch {
	case hasLetters(first + second):
		byDay = cmp.Or(byDay, byMonth)
	case len(first) == 4:
		byDay = dateOf(first, second, year)
	case mark != ".":
		return byDay, byMonth
	}
	return byDay, byDay
}

// dateOf is "" for a day that the calendar lacks, and for a year of two digits.
func dateOf(year, month, day string) string {
	date, err := time.Parse("2006-1-2", year+"-"+monthNumber(month)+"-"+day)
	if err != nil {
		return ""
	}
	return date.Format(time.DateOnly)
}

func monthNumber(month string) string {
	if i := slices.Index(czechMonths, fold(month)); i >= 0 {
		return strconv.Itoa(i + 1)
	}
	for _, layout := range []string{"January", "Jan"} {
		if date, err := time.Parse(layout, month); err == nil {
			return date.Format("1")
		}
	}
	return month
}
