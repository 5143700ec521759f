package sheet

import (
	"bytes"
	"cmp"
	"strings"
)

// cell is what a workbook holds at one place.
type cell struct {
	text, target string
	quoted       bool
	// failed is set for an error such as #N/A.
	failed bool
	// uncalculated is set for a formula that was saved without its result.
	uncalculated bool
}

func (s *worksheet) cell() (cell, error) {
	t := s.tags
	kind := string(t.rawAttr("t"))
	var format style
	if i := wholeNumber(t.rawAttr("s")); i >= 0 && i < len(s.book.styles) {
		format = s.book.styles[i]
	}
	var stored, inline, formula string
	for t.within("c") {
		switch {
		case t.closes("v"):
			stored = unescapeXML(bytes.TrimSpace(t.text))
		case t.closes("f"):
			formula = "=" + unescapeXML(t.text)
		case t.opens("is"):
			inline = t.richText("is")
		}
	}
	text, err := s.book.value(kind, stored, format)
	c := cell{text: trim(plainText(cmp.Or(inline, text))), quoted: format.quoted, failed: kind == "e"}
	if formula != "" {
		c.takeFormula(plainText(formula), kind)
	}
	return c, err
}

func (w *workbook) value(kind, stored string, format style) (string, error) {
	switch {
	case stored == "":
		return "", nil
	case kind == "s":
		return w.strings.get(wholeNumber([]byte(stored)))
	case kind == "b" && (stored == "1" || stored == "true"):
		return "TRUE", nil
	case kind == "b":
		return "FALSE", nil
	case kind == "d":
		day, clock, _ := strings.Cut(stored, "T")
		return cmp.Or(day, clock), nil
	case kind == "n" || kind == "":
		return format.show(stored, w.from1904), nil
	default:
		return unescapeCodes(stored), nil
	}
}

func (c *cell) takeFormula(formula, kind string) {
	if link, rest, ok := cutHyperlink(formula); ok && rest == "" {
		c.target = link.target
		// A program that cannot calculate stores nothing, or a zero.
		if c.text == "" || c.text == "0" {
			c.text = link.text
		}
	} else if c.text == "" && kind != "str" {
		c.text, c.uncalculated = formula, true
	}
}
