package traps

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

type unit uint8

const (
	noUnit unit = iota
	yearUnit
	monthUnit
	weekUnit
	dayUnit
	// dateUnit is a whole date, packed or in seconds.
	dateUnit
)

var units = map[string]unit{
	"y": yearUnit, "yr": yearUnit, "year": yearUnit, "rok": yearUnit, "jahr": yearUnit,
	"m": monthUnit, "mo": monthUnit, "month": monthUnit, "mesic": monthUnit, "monat": monthUnit,
	"w": weekUnit, "week": weekUnit, "tyden": weekUnit, "woche": weekUnit,
	"d": dayUnit, "day": dayUnit, "den": dayUnit, "tag": dayUnit,
	"date": dateUnit, "datum": dateUnit, "time": dateUnit, "timestamp": dateUnit, "ym": dateUnit,
}

// unitOf also knows names such as "cal_year" and "tx_cal[year]".
func unitOf(name string) unit {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "]"), "%5d")
	name = strings.ReplaceAll(name, "%5b", "[")
	return units[strings.TrimPrefix(name[strings.LastIndexAny(name, "_-[;")+1:], "cal")]
}

// parameterDate finds a date whose parts are parameters of their own.
func (a address) parameterDate() (date, bool) {
	if a.query == "" {
		return date{}, false
	}
	var parts [dateUnit + 1]string
	spelledOut := false
	family := strings.Split(a.query, "&")
	for i, parameter := range family {
		name, value, _ := strings.Cut(parameter, "=")
		if u := unitOf(name); u != noUnit && isInteger(value) {
			parts[u], family[i] = value, name+"="+mark
			// "d=7" and "tag=7" are more often an item than a day.
			spelledOut = spelledOut || len(name) > 1 && name != "tag"
		}
	}
	if parts == [len(parts)]string{} {
		return date{}, false
	}
	d := date{family: a.path + "?" + strings.Join(family, "&"), sure: true}
	named := calendarWord.MatchString(d.family)
	day, ok := dayOfParts(parts, spelledOut || named)
	d.day, d.named = day, named && parts[yearUnit] != "" && parts[monthUnit] != ""
	return d, ok
}

// dayOfParts takes a lone number for a date only if it is trusted.
func dayOfParts(parts [dateUnit + 1]string, trusted bool) (int64, bool) {
	year, month, week, day := parts[yearUnit], parts[monthUnit], parts[weekUnit], parts[dayUnit]
	switch {
	case len(year) == len("YYYY") && month != "", year != "" && trusted:
		// Some calendars count on past December.
		return civilDay(number(year), number(cmp.Or(month, "1")), number(day)+7*number(week)), true
	case !trusted:
		return 0, false
	case parts[dateUnit] != "":
		return packedDay(parts[dateUnit])
	case len(month+day) >= len("YYYYMM"):
		return packedDay(cmp.Or(day, month))
	}
	return int64(30*number(month) + 7*number(week) + number(day)), true
}

// packedDay reads YYYY, YYYYMM, YYYYMMDD or seconds since 1970.
func packedDay(text string) (int64, bool) {
	switch len(text) {
	case 4, 6, 8:
		return dayOf(text[:4], text[4:min(len(text), 6)], text[min(len(text), 6):])
	}
	seconds, err := strconv.ParseInt(text, 10, 64)
	return seconds / secondsDay, err == nil && len(text) >= 7
}

func dayOf(year, month, day string) (int64, bool) {
	y, m, d := number(year), number(cmp.Or(month, "1")), number(cmp.Or(day, "1"))
	return civilDay(y, m, d), m >= 1 && m <= 12 && d >= 1 && d <= 31
}

func civilDay(year, month, day int) int64 {
	return time.Date(year, time.Month(month), max(day, 1), 0, 0, 0, 0, time.UTC).Unix() / secondsDay
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func isInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && len(digits) <= 11 && strings.Trim(digits, "0123456789") == ""
}
