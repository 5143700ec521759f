package sheet

import "strings"

// needsGuard reports whether a CSV cell takes an apostrophe in front, lest a
// spreadsheet run it as a formula, or a row's first cell be read as a comment.
// It looks past apostrophes, so a cell that has a guard's shape gets one more.
func needsGuard(cell string, first bool) bool {
	for i, r := range cell {
		switch {
		case strings.ContainsRune("=+-@\t\r\n", r):
			return true
		case r != '\'' && !isBlank(r):
			return first && strings.HasPrefix(cell[i:], "# ")
		}
	}
	return false
}

// unguard returns a CSV cell trimmed, and without the guard if it has one.
func unguard(raw string, first bool) string {
	rest, ok := strings.CutPrefix(strings.TrimLeftFunc(raw, isBlank), "'")
	if ok && needsGuard(rest, first) {
		return trim(rest)
	}
	return trim(raw)
}
