package replay

import (
	"fmt"
	"strconv"
	"time"
)

const timestampLayout = "20060102150405"

func timestamp(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format(timestampLayout)
}

// parseTimestamp gives the last second that starts with the digits, as other
// archives do: "202402" is the end of 29 February.
func parseTimestamp(digits string) (time.Time, error) {
	if digits == "" {
		return time.Time{}, nil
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
