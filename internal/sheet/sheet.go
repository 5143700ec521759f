// Package sheet reads the tables that people import, a row at a time.
//
// It takes text files as editors and spreadsheets save them, and finds out the
// encoding, the separator and the header by itself. A file that could be read
// in two ways is refused with an [*Error].
package sheet

import (
	"errors"
	"io"
	"slices"
)

// The limits of one file.
const (
	MaxBytes    = 500_000_000
	MaxRows     = 5_000_000
	MaxRowBytes = 1_000_000
)

const anySeparator = "\t;,"

// Column is a column that the caller wants. A header may give its name or an
// alias in any case, with or without diacritics, spaces and punctuation.
type Column struct {
	Name     string
	Aliases  []string
	Required bool
}

// Row is one row of data.
type Row struct {
	// Number is the row as a spreadsheet numbers it, from 1.
	Number int

	cells     []string
	positions map[string]int
}

// Get returns the trimmed cell of the column with that Name, or "" if there is none.
func (r Row) Get(name string) string {
	if i, ok := r.positions[name]; ok && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// Reader reads the rows of one file.
type Reader struct {
	layout  layout
	records *records
	err     error
}

// Open reads as far as the header. A file without one, whose rows hold one cell
// each, is a plain list of the first required column.
func Open(r io.Reader, columns []Column) (*Reader, error) {
	lines, err := newLines(r)
	if err != nil {
		return nil, err
	}
	head, err := lines.head()
	if err != nil {
		return nil, err
	}
	separators := anySeparator
	if declared, ok := declaredSeparator(head); ok {
		// A spreadsheet does not show this line, so it is no row.
		separators, head = declared, head[1:]
	}
	layout, err := findLayout(head, separators, columns)
	if err != nil {
		return nil, err
	}
	records := &records{pending: head, more: lines.next, separator: layout.separator}
	for records.number < layout.header.number {
		if _, err := records.next(); err != nil {
			return nil, err
		}
	}
	return &Reader{layout: layout, records: records}, nil
}

// Next returns the next row, or io.EOF after the last. It passes over empty
// rows, comments and repeats of the header. After an error it returns that again.
func (r *Reader) Next() (Row, error) {
	for r.err == nil {
		var rec record
		if rec, r.err = r.read(); r.err != nil {
			break
		}
		if rec.holdsData() && !slices.Equal(rec.cells, r.layout.header.cells) {
			return Row{Number: rec.number, cells: rec.cells, positions: r.layout.positions}, nil
		}
	}
	return Row{}, r.err
}

func (r *Reader) read() (rec record, err error) {
	if r.layout.isList() {
		rec, err = r.records.nextItem()
	} else if rec, err = r.records.next(); err == nil {
		err = r.layout.check(rec)
	}
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Row == 0 {
		refusal.Row = r.records.number
	}
	return rec, err
}
