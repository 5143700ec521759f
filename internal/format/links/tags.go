package links

import "strings"

type token uint8

const (
	endOfText token = iota
	startTag
	endTag
	characters
	cdata
	comment
)

// scanner splits HTML or XML into tags as the HTML standard does. Unlike
// html.Tokenizer it copies nothing and decodes only the values that are asked
// for, and unlike xml.Decoder it goes on after an error. It reads no DTD.
type scanner struct {
	rest  string
	isXML bool

	// name is that of the last tag, in lower case.
	name       string
	attributes []attribute
	selfClosed bool
	// text is that of the last characters, cdata or instruction, as written.
	text string
}

var (
	tagNameBytes  = allBut(space + "/>")
	keyBytes      = allBut(space + "/>=")
	unquotedBytes = allBut(space + ">")
	betweenBytes  = newByteSet(space + "/")
)

func (s *scanner) next() token {
	rest := s.rest
	switch {
	case len(rest) < 2:
		s.rest = ""
		return endOfText
	case rest[0] != '<':
	case letterBytes[rest[1]]:
		return s.tag(startTag, rest[1:])
	case rest[1] == '/' && len(rest) > 2 && letterBytes[rest[2]]:
		return s.tag(endTag, rest[2:])
	case strings.HasPrefix(rest, "<!--"):
		s.text, s.rest = "", afterComment(rest)
		return comment
	case s.isXML && strings.HasPrefix(rest, "<![CDATA["):
		s.text, s.rest, _ = strings.Cut(rest[len("<![CDATA["):], "]]>")
		return cdata
	case rest[1] == '!' || rest[1] == '?' || rest[1] == '/':
		s.text, s.rest, _ = strings.Cut(rest, ">")
		return comment
	}
	end := strings.IndexByte(rest[1:], '<') + 1
	if end == 0 {
		end = len(rest)
	}
	s.text, s.rest = rest[:end], rest[end:]
	return characters
}

func (s *scanner) tag(kind token, rest string) token {
	name, rest := tagNameBytes.cut(rest)
	s.name, s.attributes = lower(name), s.attributes[:0]
	for {
		var between string
		switch between, rest = betweenBytes.cut(rest); {
		case rest == "":
			s.rest = ""
			return endOfText
		case rest[0] == '>':
			s.rest, s.selfClosed = rest[1:], strings.HasSuffix(between, "/")
			return kind
		}
		rest = s.attribute(rest)
	}
}

// maxAttributes bounds the memory that one tag can take.
const maxAttributes = 512

func (s *scanner) attribute(rest string) string {
	end := 1 + keyBytes.span(rest[1:])
	a := attribute{key: lower(rest[:end])}
	if rest = spaceBytes.skip(rest[end:]); rest != "" && rest[0] == '=' {
		a.raw, rest = cutValue(spaceBytes.skip(rest[1:]))
	}
	if len(s.attributes) < maxAttributes {
		s.attributes = append(s.attributes, a)
	}
	return rest
}

func cutValue(text string) (value, rest string) {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return unquotedBytes.cut(text)
	}
	end := strings.IndexByte(text[1:], text[0])
	if end < 0 {
		return text[1:], ""
	}
	return text[1 : 1+end], text[end+2:]
}

func afterComment(text string) string {
	for i := len("<!--"); ; i++ {
		end := strings.IndexByte(text[i:], '>')
		if end < 0 {
			return ""
		}
		i += end
		if strings.HasSuffix(text[:i], "--") || strings.HasSuffix(text[len("<!--"):i], "--!") {
			return text[i+1:]
		}
	}
}
