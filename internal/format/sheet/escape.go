package sheet

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A workbook writes a character that XML forbids as _xHHHH_, in UTF-16.
var (
	codeRun   = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)
	codeStart = regexp.MustCompile(`^_x[0-9A-Fa-f]{4}`)
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText makes a cell fit for PostgreSQL, with LF for every line break.
func plainText(cell string) string {
	if strings.Contains(cell, "\r") {
		cell = lineBreaks.Replace(cell)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(cell, "\ufffd"), "\x00", "\ufffd")
}

func unescapeXML(text []byte) string { return html.UnescapeString(string(text)) }

func unescapeCodes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return codeRun.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

func appendEscaped(b []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r == '&':
			b = append(b, "&amp;"...)
		case r == '<':
			b = append(b, "&lt;"...)
		case r == '>':
			b = append(b, "&gt;"...)
		case r < ' ' && r != '\t' && r != '\n', r == 0xfffe, r == 0xffff,
			strings.HasPrefix(text[i:], "_x") && codeStart.MatchString(text[i:]):
			b = fmt.Appendf(b, "_x%04X_", r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}

// richText joins the runs of a string, up to the end of the named element.
func (t *tags) richText(element string) string {
	var text strings.Builder
	for phonetic := false; t.within(element); {
		switch {
		case string(t.name) == "rPh":
			phonetic = !t.closing
		case t.closes("t") && !phonetic:
			text.WriteString(unescapeCodes(unescapeXML(t.text)))
		}
		if text.Len() > MaxRowBytes {
			t.err = overLimit(CauseRowTooLong, MaxRowBytes/megabyte)
		}
	}
	return text.String()
}
