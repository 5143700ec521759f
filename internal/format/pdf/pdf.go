// Package pdf sets plain text on A4 pages, in a font that has the letters of
// the Latin, Greek and Cyrillic alphabets.
package pdf

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

// Document is what to set. In its text, a line that starts with "# " is a
// heading, and one that starts with "- " an item of a list.
type Document struct {
	Title, Text string
	Made        time.Time
}

// Line is a line of a Document's text.
type Line struct {
	Text          string
	Heading, Item bool
}

// Lines reads a Document's text.
func Lines(text string) (lines []Line) {
	for raw := range strings.Lines(text) {
		var line Line
		raw = strings.TrimSpace(raw)
		if line.Text, line.Heading = strings.CutPrefix(raw, "# "); !line.Heading {
			line.Text, line.Item = strings.CutPrefix(raw, "- ")
		}
		lines = append(lines, line)
	}
	return lines
}

// In millimetres.
const (
	margin  = 22
	leading = 5.2
	indent  = 5
)

const font = "Go"

// Make gives the file.
func Make(d Document) ([]byte, error) {
	file := fpdf.New("P", "mm", "A4", "")
	// The library writes into a font as it takes a subset.
	file.AddUTF8FontFromBytes(font, "", bytes.Clone(goregular.TTF))
	file.AddUTF8FontFromBytes(font, "B", bytes.Clone(gobold.TTF))
	file.SetMargins(margin, margin, margin)
	file.SetTitle(settable(d.Title), true)
	file.SetCreationDate(d.Made)
	file.SetModificationDate(d.Made)
	file.SetFooterFunc(func() {
		file.SetY(-margin + leading)
		file.SetFont(font, "", 8)
		file.CellFormat(0, leading, strconv.Itoa(file.PageNo()), "", 0, "C", false, 0, "")
	})
	file.AddPage()
	file.SetFont(font, "B", 15)
	file.MultiCell(0, 1.5*leading, settable(d.Title), "", "L", false)
	file.Ln(leading)
	for _, line := range Lines(d.Text) {
		set(file, line)
	}
	var out bytes.Buffer
	if err := file.Output(&out); err != nil {
		return nil, fmt.Errorf("make the PDF: %w", err)
	}
	return out.Bytes(), nil
}

func set(file *fpdf.Fpdf, line Line) {
	file.SetFont(font, "", 10)
	switch {
	case line.Text == "":
		file.Ln(leading / 2)
		return
	case line.Heading:
		file.SetFont(font, "B", 11)
	case line.Item:
		file.CellFormat(indent, leading, "•", "", 0, "L", false, 0, "")
	}
	file.MultiCell(0, leading, settable(line.Text), "", "L", false)
}

// settable joins letters with their accents, and replaces what the library cannot take.
func settable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case r >= utf8.RuneError:
			return '?'
		}
		return r
	}, norm.NFC.String(text))
}
