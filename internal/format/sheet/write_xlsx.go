package sheet

import (
	"archive/zip"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
)

// What Excel can hold. The rows include the header.
const (
	MaxWorkbookRows   = 1_048_576
	MaxCellCharacters = 32_767
)

// heldBytes of rows are gathered before they are written. The first lot sets the
// columns' widths, which come before the rows.
const heldBytes = 64 << 10

// xlsxEncoder writes each text in its cell, so it remembers none.
type xlsxEncoder struct {
	archive *zip.Writer
	// sheet is nil until the widths are known.
	sheet   io.Writer
	widths  []int
	held    []byte
	rows    int
	numbers bool
}

func newXLSXEncoder(w io.Writer, numbers bool) *xlsxEncoder {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.DefaultCompression)
	})
	return &xlsxEncoder{archive: archive, numbers: numbers}
}

func (e *xlsxEncoder) row(cells []string, quoteFirst bool) error {
	if e.rows++; e.rows > MaxWorkbookRows {
		return overLimit(CauseSheetFull, MaxWorkbookRows)
	}
	if len(cells) > MaxColumns {
		return overLimit(CauseTooManyColumns, MaxColumns)
	}
	number := strconv.Itoa(e.rows)
	e.put(`<row r="`, number, `">`)
	for i, cell := range cells {
		if len(cell) > MaxCellCharacters && len(utf16.Encode([]rune(cell))) > MaxCellCharacters {
			return &Error{Row: e.rows, Cause: CauseCellTooLong, Detail: strconv.Itoa(MaxCellCharacters)}
		}
		e.measure(i, cell)
		if cell == "" {
			continue
		}
		if e.numbers && strings.Trim(cell, "0123456789") == "" {
			e.put(`<c r="`, columnLetters(i), number, `"><v>`, cell, `</v></c>`)
			continue
		}
		e.put(`<c r="`, columnLetters(i), number, `" s="`, e.style(cell, quoteFirst && i == 0),
			`" t="inlineStr"><is><t xml:space="preserve">`)
		e.held = appendEscaped(e.held, cell)
		e.put(`</t></is></c>`)
	}
	e.put(`</row>`)
	if len(e.held) < heldBytes {
		return nil
	}
	return e.flush()
}

func (e *xlsxEncoder) put(texts ...string) {
	for _, text := range texts {
		e.held = append(e.held, text...)
	}
}

func (e *xlsxEncoder) style(cell string, quoted bool) string {
	switch {
	case e.rows == 1:
		return headingStyle
	case quoted || strings.IndexAny(trim(cell), "=+-@#") == 0:
		return quotedStyle
	default:
		return textStyle
	}
}

func (e *xlsxEncoder) measure(position int, cell string) {
	const narrowest, widest, margin = 10, 60, 2
	if e.sheet != nil {
		return
	}
	if position == len(e.widths) {
		e.widths = append(e.widths, narrowest)
	}
	e.widths[position] = max(e.widths[position], min(utf8.RuneCountInString(cell)+margin, widest))
}

func (e *xlsxEncoder) flush() error {
	if e.sheet == nil {
		if err := e.begin(); err != nil {
			return err
		}
	}
	_, err := e.sheet.Write(e.held)
	e.held = e.held[:0]
	return err
}

// begin writes all that comes before the rows, and leaves the sheet's part open.
func (e *xlsxEncoder) begin() (err error) {
	var columns string
	for i, width := range e.widths {
		columns += fmt.Sprintf(`<col min="%d" max="%[1]d" width="%d" style="%s" customWidth="1"/>`,
			i+1, width, textStyle)
	}
	for _, part := range skeleton(columns) {
		e.sheet, err = e.archive.CreateHeader(&zip.FileHeader{
			Name: part.name, Method: zip.Deflate,
			Modified: time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC),
		})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(e.sheet, xmlDeclaration+part.content); err != nil {
			return err
		}
	}
	return nil
}

func (e *xlsxEncoder) finish() error {
	e.put(sheetEnd)
	if err := e.flush(); err != nil {
		return err
	}
	return e.archive.Close()
}
