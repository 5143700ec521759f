package sheet

import (
	"cmp"
	"strings"
)

// nextItem reads a row of a file with one column. Such a file has no separator,
// so a comma or a semicolon inside an address is part of it.
func (r *records) nextItem() (record, error) {
	rec, line, err := r.begin()
	if err != nil || rec.comment {
		return rec, err
	}
	item := trim(strings.TrimRight(trim(line), anySeparator))
	if strings.HasPrefix(item, `"`) {
		return quotedItem(rec, item)
	}
	if i := strings.IndexAny(item, anySeparator); i >= 0 && !continuesAddress(item[:i], item[i:]) {
		return rec, &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(trim(item[i+1:]))}
	}
	rec.cells = []string{item}
	return rec, nil
}

func quotedItem(rec record, item string) (record, error) {
	var refusal error
	for _, separator := range anySeparator {
		line := records{pending: []string{item}, separator: string(separator), number: rec.number - 1}
		split, err := line.next()
		if err == nil && len(split.cells) > 1 {
			return rec, &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(split.cells[1])}
		}
		rec.cells, refusal = split.cells, cmp.Or(refusal, err)
	}
	return rec, refusal
}

// continuesAddress reports whether rest, which begins with a separator, reads
// as more of the address before it rather than as another cell.
func continuesAddress(before, rest string) bool {
	if _, afterScheme, found := strings.Cut(before, "://"); found {
		before = afterScheme
	}
	return isAddress(before) && strings.ContainsAny(before, "/?#") &&
		!strings.HasSuffix(before, "/") && !strings.ContainsAny(rest, " \t\"") &&
		!isWebAddress(rest[1:])
}

// isAddress reports whether a cell could be a host or a URL.
func isAddress(cell string) bool {
	return strings.ContainsAny(cell, ".:") && !strings.Contains(cell, " ")
}

// isWebAddress reports whether a cell can hardly be anything but a URL.
func isWebAddress(cell string) bool {
	return isAddress(cell) && (strings.HasPrefix(cell, "http://") ||
		strings.HasPrefix(cell, "https://") || strings.HasPrefix(cell, "www."))
}
