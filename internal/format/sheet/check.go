package sheet

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// checkAbove refuses a header that has data above it.
func (l layout) checkAbove(s sample) error {
	for _, row := range s.rows {
		cell := row.at(l.key)
		if row.number < l.header.number && !row.comment && looksLikeAddress(cell) {
			return &Error{Row: row.number, Cause: CauseDataAboveHeader, Detail: excerpt(cell)}
		}
	}
	return nil
}

// check refuses a row that might be misread.
func (l layout) check(rec record) error {
	if rec.comment {
		return l.checkComment(rec)
	}
	for _, position := range rec.uncalculated {
		if slices.Contains(slices.Collect(maps.Values(l.positions)), position) {
			place := columnLetters(position) + strconv.Itoa(rec.number)
			return &Error{Row: rec.number, Cause: CauseUncalculated, Detail: place}
		}
	}
	if l.separator == "" || l.list {
		return nil
	}
	return l.checkSlip(rec)
}

// checkSlip refuses a row of text whose cells may have slipped out of their columns.
func (l layout) checkSlip(rec record) error {
	for i, cell := range rec.cells {
		if i >= l.width && cell != "" {
			return &Error{Row: rec.number, Cause: CauseExtraCells, Detail: excerpt(cell)}
		}
		if !rec.ownBreaks && l.swallowedRow(cell) {
			return &Error{Row: rec.number, Cause: CauseUnclosedQuote}
		}
	}
	return nil
}

// checkComment refuses a full row that begins like "#12" or "#topic". A row
// that begins with # and an address has plainly been commented out.
func (l layout) checkComment(rec record) error {
	text := strings.TrimPrefix(rec.at(0), "#")
	short := l.separator != "" && len(rec.cells) < l.width
	if short || rec.filled() < 2 ||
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
		if len(cells) == l.width && l.key < l.width && isWebAddress(cells[l.key]) &&
			!strings.Contains(line, l.separator+" ") {
			return true
		}
	}
	return false
}
