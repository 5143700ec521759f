package traps

import (
	"fmt"
	"regexp"
	"strings"
)

// How often a part of an address may occur before it is a trap. Stores that
// spread files over folders such as /0/0/0/ or /ab/ab/ repeat those by chance.
const (
	wordRepeats      = 4
	shortRepeats     = 6
	numberRepeats    = 12
	parameterRepeats = 4
)

// nestedEscape is what a link to "this address and a bit" leaves after four rounds.
var nestedEscape = regexp.MustCompile(`(?:amp(?:;|%3[Bb])){4}|%(?:25){4}`)

// repetition gives an expression for an address that repeats itself too often, or "".
func (a address) repetition() string {
	if segment := a.repeated(repeatLimit); segment != "" {
		return segmentPattern(segment, repeatLimit(segment))
	}
	if parameter := a.repeatedParameter(); parameter != "" {
		return fmt.Sprintf(`(?:.*[?&]%s){%d}`, regexp.QuoteMeta(parameter), parameterRepeats)
	}
	if strings.ContainsAny(a.query, "%;") && nestedEscape.MatchString(a.query) {
		return ".*(?:" + nestedEscape.String() + ")"
	}
	return ""
}

func (a address) repeatedParameter() string {
	if strings.Count(a.query, "&") < parameterRepeats-1 {
		return ""
	}
	counts := map[string]int{}
	for parameter := range strings.SplitSeq(a.query, "&") {
		// Forms send "x[]=0" once for each of their rows.
		if parameter == "" || strings.Contains(parameter, "[") || strings.Contains(parameter, "%5") {
			continue
		}
		if counts[parameter]++; counts[parameter] == parameterRepeats {
			return parameter
		}
	}
	return ""
}

// repeated gives the first segment that occurs as often as its limit, with its slash.
func (a address) repeated(limit func(segment string) int) string {
	if strings.Count(a.path, "/") < 2 {
		return ""
	}
	counts := map[string]int{}
	for rest := a.path; rest != ""; {
		end := strings.IndexByte(rest[1:], '/') + 1
		if end == 0 {
			end = len(rest)
		}
		segment := rest[:end]
		if counts[segment]++; counts[segment] > 1 && counts[segment] >= limit(segment) {
			return segment
		}
		rest = rest[end:]
	}
	return ""
}

func repeatLimit(segment string) int {
	switch name := segment[1:]; {
	case name != "" && strings.Trim(name, "0123456789") == "":
		return numberRepeats
	case len(name) < 3:
		return shortRepeats
	}
	return wordRepeats
}

func segmentPattern(segment string, times int) string {
	return fmt.Sprintf(`(?:[^?]*%s){%d}(?:[/?;]|$)`, regexp.QuoteMeta(segment), times)
}
