// Package xmlout appends XML to byte slices. Whatever the text, what it appends
// is well formed. Escape is the helper for text and attribute values, and Open,
// Close and Element write whole tags. Names are trusted and never escaped.
package xmlout

import (
	"unicode"
	"unicode/utf8"
)

// Declaration starts a document.
const Declaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// plain marks the bytes that stand for themselves, which nearly all do.
var plain = func() (plain [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		plain[c] = substitute(c) == ""
	}
	return plain
}()

// Escape appends text as character data, or as an attribute value in double quotes.
// Control characters other than tab and line ends become spaces. Invalid UTF-8,
// U+FFFE and U+FFFF become U+FFFD.
func Escape(b []byte, text string) []byte {
	done := 0
	for i := 0; i < len(text); {
		if plain[text[i]] {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if with := substitute(r); with != "" {
			b = append(append(b, text[done:i]...), with...)
			done = i + size
		}
		i += size
	}
	return append(b, text[done:]...)
}

// substitute is what to write for r, or empty if r can stand for itself.
func substitute(r rune) string {
	switch r {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	case '\t':
		return "&#9;"
	case '\n':
		return "&#10;"
	case '\r':
		return "&#13;"
	case utf8.RuneError, 0xfffe, 0xffff:
		return "\ufffd"
	}
	if unicode.IsControl(r) {
		return " "
	}
	return ""
}

// Open appends a start tag. Attributes are names and values in turn, and one
// with an empty value is left out.
func Open(b []byte, name string, attributes ...string) []byte {
	b = append(append(b, '<'), name...)
	for i := 1; i < len(attributes); i += 2 {
		if attributes[i] != "" {
			b = append(append(append(b, ' '), attributes[i-1]...), `="`...)
			b = append(Escape(b, attributes[i]), '"')
		}
	}
	return append(b, '>')
}

// Close appends an end tag.
func Close(b []byte, name string) []byte {
	return append(append(append(b, "</"...), name...), '>')
}

// Element appends an element that holds text, or nothing if the text is empty.
func Element(b []byte, name, text string, attributes ...string) []byte {
	if text == "" {
		return b
	}
	return Close(Escape(Open(b, name, attributes...), text), name)
}
