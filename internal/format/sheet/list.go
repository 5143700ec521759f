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
		if strings.Count(item, `"`)%2 == 1 {
			return r.longItem(rec, line)
		}
		return quotedItem(rec, item)
	}
	_, afterLink, _ := cutHyperlink(item)
	i := strings.IndexAny(item, anySeparator)
	whole := afterLink == "" || rec.number <= r.titleRows
	if i >= 0 && !whole && !continuesAddress(item[:i], item[i:]) {
		return rec, &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(trim(item[i+1:]))}
	}
	rec.add(item)
	return rec, nil
}

// longItem reads an item of several lines, if a spreadsheet plainly wrote it.
func (r *records) longItem(rec record, line string) (record, error) {
	rec, err := r.split(rec, line)
	if err == nil && (len(rec.cells) > 1 || !rec.ownBreaks && strings.Contains(rec.at(0), "\n")) {
		err = &Error{Row: rec.number, Cause: CauseUnclosedQuote}
	}
	return rec, err
}

func quotedItem(rec record, item string) (split record, refusal error) {
	for _, separator := range anySeparator {
		var err error
		split, err = (&records{separator: string(separator), number: rec.number}).split(rec, item)
		if err == nil && len(split.cells) > 1 {
			return rec, &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(split.cells[1])}
		}
		refusal = cmp.Or(refusal, err)
	}
	return split, refusal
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
