package traps

import (
	"bytes"
	"strings"
)

// minDecimals is how many decimal numbers make a table of data, such as a day's
// exchange rates, rather than the time a page took to make.
const minDecimals = 8

// Fingerprint is a hash of a page's visible text without digits, punctuation and
// the names of months and days, so that the empty pages of a calendar look alike.
// Pictures, PDF files and tables of decimals count too, as they may be all that a day has.
func Fingerprint(body []byte) uint64 {
	var p page
	for len(body) > 0 {
		text, tag, _ := bytes.Cut(body, []byte("<"))
		p.text(text)
		body = p.tag(tag)
	}
	if p.decimals < minDecimals {
		return p.words
	}
	return mix(p.words) ^ p.numbers
}

type page struct {
	words, numbers uint64
	decimals       int
}

// tag reads what follows a "<", and returns the text after it.
func (p *page) tag(text []byte) []byte {
	if bytes.HasPrefix(text, []byte("!--")) {
		_, rest, _ := bytes.Cut(text, []byte("-->"))
		return rest
	}
	tag, rest, _ := bytes.Cut(text, []byte(">"))
	switch {
	case isTag(tag, "script"):
		return skipTo(rest, "script")
	case isTag(tag, "style"):
		return skipTo(rest, "style")
	case isTag(tag, "img"):
		p.file(tag, "src=")
	case len(tag) > len("a href=.pdf") && tag[0]|0x20 == 'a' && bytes.Contains(tag, []byte(".pdf")):
		p.file(tag, "href=")
	}
	return rest
}

func isTag(tag []byte, name string) bool {
	return len(tag) >= len(name) && tag[0]|0x20 == name[0] && tag[1]|0x20 == name[1] &&
		strings.EqualFold(string(tag[:len(name)]), name)
}

func skipTo(text []byte, name string) []byte {
	for len(text) > 0 && !isTag(text, name) {
		_, text, _ = bytes.Cut(text, []byte("</"))
	}
	_, text, _ = bytes.Cut(text, []byte(">"))
	return text
}

// file leaves out the query, where counters and session ids are.
func (p *page) file(tag []byte, attribute string) {
	_, source, _ := bytes.Cut(tag, []byte(attribute))
	source = bytes.TrimLeft(source, `"'`)
	if end := bytes.IndexAny(source, "?;\"' "); end >= 0 {
		source = source[:end]
	}
	p.words = mix(p.words + hash(string(source)))
}

func (p *page) text(text []byte) {
	for len(text) > 0 {
		n := 1
		switch c := text[0]; {
		case isDigit(c):
			n = p.number(text)
		case wordBytes[c] != 0 || c == '&':
			var word uint64
			if word, n = readWord(text); !isDateWord(word) {
				p.words = mix(p.words + word)
			}
		}
		text = text[n:]
	}
}

// number reads digits and separators. One separator makes a decimal, but "1.2." is a date.
func (p *page) number(text []byte) int {
	n, separators := 0, 0
	for ; n < len(text) && (isDigit(text[n]) || text[n] == ',' || text[n] == '.'); n++ {
		if !isDigit(text[n]) {
			separators++
		}
	}
	if separators == 1 && isDigit(text[n-1]) {
		p.decimals++
		p.numbers = mix(p.numbers + hash(string(text[:n])))
	}
	return n
}
