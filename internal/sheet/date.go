package sheet

import (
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

// isoDate gives a date that can be read in only one way as YYYY-MM-DD, and
// anything else as it is.
func isoDate(cell string) string {
	// A date cell that lost its format shows Excel's count of days: 1954 to 2099.
	if days, err := strconv.Atoi(cell); err == nil && days >= 20_000 && days <= 73_050 {
		return time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	match := typedDate.FindStringSubmatch(strings.Join(strings.Fields(cell), " "))
	if match == nil {
		return cell
	}
	first, mark, second, year := match[1], match[2], match[3], match[4]
	var date string
	switch {
	case len(first) == 4 && !hasLetters(first):
		date = dateOf(first, second, year)
	case mark == "." && !hasLetters(first):
		date = dateOf(year, second, first)
	default:
		dayFirst, monthFirst := dateOf(year, second, first), dateOf(year, first, second)
		if dayFirst == "" || monthFirst == "" || dayFirst == monthFirst {
			date = max(dayFirst, monthFirst)
		}
	}
	if date == "" {
		return cell
	}
	return date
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
