package links

import (
	"strings"

	"golang.org/x/net/html"
)

type attribute struct{ key, raw string }

// value decodes character references.
func (a attribute) value() string {
	switch strings.Count(a.raw, "&") {
	case 0:
		return a.raw
	case strings.Count(a.raw, "&amp;"):
		return strings.ReplaceAll(a.raw, "&amp;", "&")
	}
	// Only the tokenizer knows that an attribute leaves "&copy=2" alone.
	tag := `<a b="` + strings.ReplaceAll(a.raw, `"`, "&quot;") + `">`
	z := html.NewTokenizer(strings.NewReader(tag))
	z.Next()
	_, value, _ := z.TagAttr()
	return string(value)
}

// get is the value of the tag's first attribute with this key.
func (s *scanner) get(key string) string {
	for _, a := range s.attributes {
		if a.key == key {
			return a.value()
		}
	}
	return ""
}

// localName is the tag's name without its namespace prefix.
func (s *scanner) localName() string { return s.name[strings.IndexByte(s.name, ':')+1:] }

// content reads the text between the XML tag just read and the next tag.
func (s *scanner) content() string {
	if s.selfClosed {
		return ""
	}
	var text strings.Builder
	for ahead := (scanner{rest: s.rest, isXML: true}); ; s.rest = ahead.rest {
		switch ahead.next() {
		case characters:
			text.WriteString(attribute{raw: ahead.text}.value())
		case cdata:
			text.WriteString(ahead.text)
		case comment:
		default:
			return text.String()
		}
	}
}

// rawText reads the content of an HTML element that holds no tags.
func (s *scanner) rawText() string {
	text := s.rest
	// Within "<!--", a script may write a script of its own, with an end tag.
	escaped, nested := false, false
	for i := 0; i < len(text); i++ {
		if !escaped {
			i += untilTagBytes.span(text[i:])
		}
		switch rest := text[i:]; {
		case opensWith(rest, "</", s.name) && !nested:
			s.rest = rest
			return text[:i]
		case opensWith(rest, "</", s.name):
			nested = false
		case s.name == "script" && strings.HasPrefix(rest, "<!--"):
			escaped = true
		case escaped && strings.HasPrefix(rest, "-->"):
			escaped, nested = false, false
		case escaped && opensWith(rest, "<", s.name):
			nested = true
		}
	}
	s.rest = ""
	return text
}

var untilTagBytes = allBut("<")

func opensWith(text, mark, name string) bool {
	text, ok := strings.CutPrefix(text, mark)
	return ok && len(text) > len(name) && hasPrefixFold(text, name) && !tagNameBytes[text[len(name)]]
}
