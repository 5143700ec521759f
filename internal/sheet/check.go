package sheet

import (
	"strings"
)

// checkHeader refuses a header that would lose or confuse data.
func (l layout) checkHeader(columns []Column) error {
	if name := l.missing(columns); name != "" {
		return &Error{Row: l.header.number, Cause: CauseMissingColumn, Detail: name}
	}
	if l.twice != "" {
		return &Error{Row: l.header.number, Cause: CauseDuplicateColumn, Detail: l.twice}
	}
	for _, row := range l.above {
		if !row.comment && l.key < len(row.cells) && isWebAddress(row.cells[l.key]) {
			cell := excerpt(row.cells[l.key])
			return &Error{Row: row.number, Cause: CauseDataAboveHeader, Detail: cell}
		}
	}
	return nil
}

// check refuses a row whose cells may have slipped out of their columns.
func (l layout) check(rec record) error {
	width := len(l.header.cells)
	if rec.comment {
		return l.checkComment(rec)
	}
	for i, cell := range rec.cells {
		if i >= width && cell != "" {
			return &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(cell)}
		}
		if l.swallowedRow(cell) {
			return &Error{Row: rec.number, Cause: CauseUnclosedQuote}
		}
	}
	return nil
}

// checkComment refuses a full row that begins like "#12" or "#topic". A row
// that begins with # and an address has plainly been commented out.
func (l layout) checkComment(rec record) error {
	text := strings.TrimPrefix(rec.cells[0], "#")
	if len(rec.cells) < len(l.header.cells) || rec.filled() < 2 ||
		text == "" || text[0] == ' ' || text[0] == '#' || isAddress(text) {
		return nil
	}
	return &Error{Row: rec.number, Cause: CauseCommentOrRow, Detail: excerpt(rec.cells[0])}
}

// swallowedRow reports whether a cell of several lines holds a whole row, as
// it does when one stray quote is closed by another further down.
func (l layout) swallowedRow(cell string) bool {
	_, below, _ := strings.Cut(cell, "\n")
	for line := range strings.Lines(below) {
		cells := strings.Split(trim(line), l.separator)
		if len(cells) == len(l.header.cells) && isWebAddress(cells[l.key]) &&
			!strings.Contains(line, l.separator+" ") {
			return true
		}
	}
	return false
}
