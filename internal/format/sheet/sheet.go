// Package sheet reads the tables that people import, a row at a time, and writes
// those that they export.
//
// It takes text files and XLSX workbooks as editors and spreadsheets save them, and
// finds out the encoding, the separator, the sheet and the header by itself. A file
// that could be read in two ways is refused with an [*Error].
package sheet

import (
	"errors"
	"io/fs"
	"slices"
)

// The limits of one file.
const (
	MaxBytes    = 500_000_000
	MaxRows     = 5_000_000
	MaxColumns  = 1_000
	MaxRowBytes = 1_000_000
	// MaxUnpackedBytes is for all the parts of a workbook together.
	MaxUnpackedBytes = 1_000_000_000
)

// Row is one row of data.
type Row struct {
	// Number is the row as a spreadsheet numbers it, from 1.
	Number int

	cells     []string
	positions map[string]int
	dates     map[string]order
}

// Get returns the trimmed cell of the column with that Name, or "" if there is none.
func (r Row) Get(name string) string {
	i, ok := r.positions[name]
	if !ok || i >= len(r.cells) {
		return ""
	}
	if o, isDate := r.dates[name]; isDate {
		return isoDate(r.cells[i], o)
	}
	return r.cells[i]
}

// Cells returns the row's trimmed cells in the file's order, at least one for each
// heading. A hyperlink in a column of addresses is its target, as from Get.
func (r Row) Cells() []string { return slices.Clone(r.cells) }

// Reader reads the rows of one file.
type Reader struct {
	table   table
	scratch scratch
	// headings is how many the layout has, once a row has been read.
	headings int
	err      error
}

// Layout says how the file is being read.
func (r *Reader) Layout() Layout { return r.table.describe() }

// Close frees a workbook's temporary files. It does not close the file itself.
func (r *Reader) Close() error {
	if r.err == nil {
		r.err = fs.ErrClosed
	}
	return r.scratch.close()
}

// Next returns the next row, or io.EOF after the last. It passes over empty
// rows, comments and repeats of the header. After an error it returns that again.
func (r *Reader) Next() (Row, error) {
	header := r.table.layout.header
	above := max(header.number, r.table.layout.titleEnd)
	for r.err == nil {
		var rec record
		rec, r.err = r.read()
		if r.err == nil && rec.number > above && rec.holdsData() && !rec.repeats(header) {
			return r.row(rec), nil
		}
	}
	_ = r.Close() // The files are no longer wanted, and the error at hand matters more.
	return Row{}, r.err
}

func (r *Reader) read() (record, error) {
	rec, err := r.table.source()
	if err == nil && rec.number > r.table.layout.header.number {
		err = r.table.layout.check(rec)
	}
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Row == 0 {
		refusal.Row = rec.number
	}
	return rec, err
}

func (r *Reader) row(rec record) Row {
	if r.headings == 0 {
		r.headings = len(r.Layout().Headings)
	}
	l := &r.table.layout
	cells := make([]string, max(r.headings, rec.width()))
	for i := range cells {
		cells[i] = l.cell(rec, i)
	}
	return Row{Number: rec.number, cells: cells, positions: l.positions, dates: l.dates}
}

func (l *layout) cell(rec record, position int) string {
	if slices.Contains(l.addresses, position) {
		return rec.address(position)
	}
	return rec.at(position)
}
