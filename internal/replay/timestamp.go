package replay

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const timestampLayout = "20060102150405"

// Timestamp is a time as archival paths have it, or empty for the zero time.
func Timestamp(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format(timestampLayout)
}

// ParseTimestamp gives the last second that starts with the digits, as other
// archives do: "202402" is the end of 29 February.
func ParseTimestamp(digits string) (time.Time, error) {
	if digits == "" {
		return time.Time{}, nil
	}
	if strings.Trim(digits, "0123456789") != "" {
		return time.Time{}, fmt.Errorf("%.20q is not a timestamp such as 20240501", digits)
	}
	digits = digits[:min(len(digits), len(timestampLayout))]
	padded := digits + "99999999999999"
	field := func(from, to, most int) int {
		value, _ := strconv.Atoi(padded[from:to])
		return min(value, most)
	}
	year, month := field(0, 4, 9999), time.Month(field(4, 6, 12))
	lastDay := time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
	at := time.Date(year, month, field(6, 8, lastDay),
		field(8, 10, 23), field(10, 12, 59), field(12, 14, 59), 0, time.UTC)
	if at.Format(timestampLayout)[:len(digits)] != digits {
		return time.Time{}, fmt.Errorf("no time starts with %s", digits)
	}
	return at, nil
}

// StartOfTimestamp gives the first second that starts with the digits.
func StartOfTimestamp(digits string) (time.Time, error) {
	if _, err := ParseTimestamp(digits); err != nil || digits == "" {
		return time.Time{}, err
	}
	digits = digits[:min(len(digits), len(timestampLayout))]
	padded := []byte(digits + "00000000000000"[len(digits):])
	for _, end := range []int{6, 8} { // Months and days count from one.
		if string(padded[end-2:end]) == "00" {
			padded[end-1] = '1'
		}
	}
	return time.Parse(timestampLayout, string(padded))
}
