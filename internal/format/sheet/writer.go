package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// Format is a kind of file that can be written. It is the name's extension too.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// MediaType is the value for a Content-Type header.
func (f Format) MediaType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// WriteOptions say how a table is written. The zero value is CSV with commas.
type WriteOptions struct {
	Format Format
	// Semicolons separate a CSV file's cells, as Czech Excel expects.
	Semicolons bool
	// Numbers writes whole numbers as such in a workbook, for a table that is to be summed.
	Numbers bool
}

type encoder interface {
	// row marks the first cell as text if asked, which keeps the row from being
	// taken for a repeat of the header.
	row(cells []string, quoteFirst bool) error
	finish() error
}

// Writer writes a table that a spreadsheet opens as text and [Open] reads back.
// Every line break in a cell becomes LF, and what is no text becomes U+FFFD.
type Writer struct {
	encoder  encoder
	headings []string
	err      error
}

// NewWriter begins a table with its header.
func NewWriter(w io.Writer, headings []string, o WriteOptions) (*Writer, error) {
	writer := &Writer{}
	switch o.Format {
	case CSV, "":
		writer.encoder = newCSVEncoder(w, o.Semicolons)
	case XLSX:
		writer.encoder = newXLSXEncoder(w, o.Numbers)
	default:
		return nil, fmt.Errorf("write a table: unknown format %q", o.Format)
	}
	writer.headings = writer.tidy(headings)
	if err := writer.encoder.row(writer.headings, false); err != nil {
		return nil, fmt.Errorf("write a table: %w", err)
	}
	return writer, nil
}

// Write adds a row, filling up one that is short. What Excel cannot hold is
// refused with an [*Error]. After an error it returns that again.
func (w *Writer) Write(cells []string) error {
	if w.err != nil {
		return w.err
	}
	cells = w.tidy(cells)
	same := func(cell, heading string) bool { return trim(cell) == trim(heading) }
	if err := w.encoder.row(cells, slices.EqualFunc(cells, w.headings, same)); err != nil {
		w.err = fmt.Errorf("write a table: %w", err)
	}
	return w.err
}

func (w *Writer) tidy(cells []string) []string {
	tidy := make([]string, max(len(cells), len(w.headings)))
	for i, cell := range cells {
		tidy[i] = plainText(cell)
	}
	return tidy
}

// Close completes the table. It leaves one that failed incomplete, and does not
// close the writer beneath.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return nil
	}
	if w.err != nil {
		return w.err
	}
	if err := w.encoder.finish(); err != nil {
		w.err = fmt.Errorf("write a table: %w", err)
		return w.err
	}
	w.err = errClosed
	return nil
}

var errClosed = errors.New("write a table: already closed")
