package sheet

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Read as Windows-1250, the š ž ť Š Ž Ť of ISO-8859-2 come out as ą ľ » © ® «.
var (
	signInWord   = regexp.MustCompile(`(?:^|\PL)(?:[©®]\p{Ll}|®\pL)|\pL[©®»]\pL|\p{Lu}[©«]`)
	polishSigns  = regexp.MustCompile(`[łężńćŁŻ]|\.pl\b`)
	slovakSigns  = regexp.MustCompile(`[ôäĽĺŕ]|\.sk\b|[Vv]eľ[kmľ]|teľ`)
	closingAngle = regexp.MustCompile(`\pL»`)
)

// singleByte tells Windows-1250 from ISO-8859-2, if the text has what tells them apart.
func singleByte(raw string) charset {
	if hasWindowsBytes(raw) {
		return windows1250
	}
	text, _ := charmap.Windows1250.NewDecoder().String(raw)
	if !strings.ContainsAny(text, "ąľ»©®«") {
		return centralEuropean
	}
	if signInWord.MatchString(text) ||
		closingAngle.MatchString(text) && !strings.Contains(text, "«") ||
		strings.Contains(text, "ą") && !polishSigns.MatchString(text) ||
		strings.Contains(text, "ľ") && !slovakSigns.MatchString(text) {
		return latin2
	}
	return centralEuropean
}

// hasWindowsBytes looks for the bytes that ISO-8859-2 leaves to control characters.
func hasWindowsBytes(raw string) bool {
	for i := range len(raw) {
		if 0x80 <= raw[i] && raw[i] < 0xa0 {
			return true
		}
	}
	return false
}
