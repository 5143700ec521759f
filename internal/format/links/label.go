package links

import (
	"strings"

	"golang.org/x/net/html"
)

// MaxText is the most bytes of a Link.Text.
const MaxText = 1 << 10

// label gathers the text of the anchor that is open.
type label struct {
	// of is the index of the anchor's reference, or -1.
	of   int
	text []byte
}

// tag is told each start tag, with the index of its reference or -1.
func (l *label) tag(f *finder, s *scanner, index int) {
	switch s.name {
	case "a":
		l.close(f)
		l.of = index
		f.label(index, s.get("title"))
	case "area", "link":
		f.label(index, s.get("alt")+" "+s.get("title"))
	case "img":
		l.write(" " + html.EscapeString(s.get("alt")+" "+s.get("title")) + " ")
	case "br", "p", "div", "li", "td", "h1", "h2", "h3", "h4":
		l.write(" ")
	}
}

func (l *label) write(raw string) {
	// White space and character references shrink later.
	if room := 8*MaxText - len(l.text); l.of >= 0 {
		l.text = append(l.text, raw[:min(len(raw), room)]...)
	}
}

func (l *label) close(f *finder) {
	if l.of >= 0 {
		f.label(l.of, html.UnescapeString(string(l.text)))
		l.of, l.text = -1, l.text[:0]
	}
}

func (f *finder) label(index int, text string) {
	if index >= 0 && f.withText {
		text = strings.Clone(strings.Join(strings.Fields(text), " "))
		f.labels[index] = joinLabels(f.labels[index], text)
	}
}

// joinLabels keeps the texts of all the links to one address, since a keyword may be in any.
func joinLabels(old, added string) string {
	if strings.Contains(old, added) {
		return old
	}
	joined := strings.TrimPrefix(old+" "+added, " ")
	return strings.ToValidUTF8(joined[:min(len(joined), MaxText)], "")
}
