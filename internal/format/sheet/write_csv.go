package sheet

import (
	"bufio"
	"io"
	"strings"
)

// csvEncoder is our own, since encoding/csv cannot be told to quote a cell.
type csvEncoder struct {
	w         *bufio.Writer
	separator byte
	// line begins as the byte-order mark, without which Excel does not take UTF-8.
	line []byte
}

func newCSVEncoder(w io.Writer, semicolons bool) *csvEncoder {
	e := &csvEncoder{w: bufio.NewWriterSize(w, 64<<10), separator: ',', line: []byte("\ufeff")}
	if semicolons {
		e.separator = ';'
	}
	return e
}

func (e *csvEncoder) row(cells []string, quoteFirst bool) error {
	for i, cell := range cells {
		if i > 0 {
			e.line = append(e.line, e.separator)
		}
		cell = strings.Map(printable, cell)
		if needsGuard(cell, i == 0) {
			cell = "'" + cell
		}
		if needsQuotes(cell) || i == 0 && (quoteFirst || strings.IndexAny(cell, "#`~") == 0) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		e.line = append(e.line, cell...)
	}
	e.line = append(e.line, "\r\n"...)
	_, err := e.w.Write(e.line)
	e.line = e.line[:0]
	return err
}

// needsQuotes minds every separator, since a spreadsheet may expect another.
func needsQuotes(cell string) bool {
	return strings.ContainsAny(cell, anySeparator+"\"\n") || trim(cell) != cell
}

// printable replaces what would mark the file as binary, or as ended.
func printable(r rune) rune {
	if isBinary(r) || r == '\x1a' {
		return '\ufffd'
	}
	return r
}

func (e *csvEncoder) finish() error { return e.w.Flush() }
