package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// countRows refuses a sheet with too many rows before any is stored. The size
// that a sheet states for itself may be wrong, so the rows are counted.
func (w *workbook) countRows(part string) error {
	const shortestRow = len("<row><c><v>1</v></c></row>")
	if w.parts[part].UncompressedSize64 <= uint64(MaxRows*shortestRow) {
		return nil
	}
	content, err := w.parts[part].Open()
	if err != nil {
		return asDamage(err)
	}
	defer content.Close()
	buffered := bufio.NewReaderSize(content, 1<<20)
	for rows := 0; ; {
		chunk, err := buffered.Peek(buffered.Size())
		chunk = chunk[:bytes.LastIndexByte(chunk, '>')+1]
		rows += countRowTags(chunk)
		_, _ = buffered.Discard(max(len(chunk), 1<<10)) // It has been read already.
		if rows > MaxRows {
			return overLimit(CauseTooManyRows, MaxRows)
		}
		if err != nil {
			return nil // Reading the rows meets any fault again, and knows the row.
		}
	}
}

// countRowTags looks for the w of <row or <x:row, a letter that is rare in a sheet.
func countRowTags(xml []byte) (rows int) {
	for {
		before, after, found := bytes.Cut(xml, []byte("w"))
		if !found {
			return rows
		}
		if (bytes.HasSuffix(before, []byte("<ro")) || bytes.HasSuffix(before, []byte("<x:ro"))) &&
			hasPrefix(after, " ", ">", "/") {
			rows++
		}
		xml = after
	}
}

// countLines does the same for text. In doubt it counts too few, since the rows
// are counted again as they are read.
func countLines(file *io.SectionReader, most int) error {
	if file == nil || file.Size() <= int64(most) {
		return nil
	}
	buffered := bufio.NewReaderSize(file, headBytes)
	start, _ := buffered.Peek(headBytes) // An error comes again with the next read.
	text, _ := detectCharset(buffered, start)
	counter := rowCounter{previous: '\n'}
	for chunk := make([]byte, headBytes); ; {
		n, err := text.Read(chunk)
		switch counter.add(chunk[:n]); {
		case counter.rows > most:
			return overLimit(CauseTooManyRows, MaxRows)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("read the file: %w", err)
		}
	}
}

// rowCounter counts the lines that begin outside quotes.
type rowCounter struct {
	rows     int
	previous byte
	quoted   bool
}

func (c *rowCounter) add(text []byte) {
	previous := c.previous
	for _, b := range text {
		if previous <= '\r' && !c.quoted &&
			(previous == '\n' || previous == '\r' && b != '\r' && b != '\n') {
			c.rows++
		}
		if b == '"' {
			c.quoted = !c.quoted && mayPrecedeQuote(previous)
		}
		previous = b
	}
	c.previous = previous
}

func mayPrecedeQuote(b byte) bool {
	const endOfBOM = 0xbf
	return b <= ' ' || b == ',' || b == ';' || b == '|' || b == '"' || b == endOfBOM
}
