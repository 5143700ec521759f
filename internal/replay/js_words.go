package replay

import "unicode/utf8"

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' ||
		c == '_' || c == '$' || c == '#' || c >= utf8.RuneSelf
}

// tokenOf keeps apart only the words that matter here.
func tokenOf(word []byte) string {
	switch string(word) {
	case "if", "while", "for", "with":
		return "if"
	case "return", "typeof", "case", "do", "else", "in", "of", "instanceof", "void", "throw",
		"yield", "await":
		return "return"
	case "delete", "new", "super", "from", "import", "location", "postMessage":
		return string(word)
	case "window", "document", "self", "top", "parent", "opener", "globalThis", "contentWindow",
		"contentDocument", "defaultView", "ownerDocument":
		return "window"
	}
	return "word"
}

func endsValue(token string) bool {
	switch token {
	case "return", "delete", "new", "...", "${":
		return false
	}
	return token == ")" || len(token) > 1
}

func (s *jsScanner) copyWord(first byte) {
	const longest = 100
	s.word = append(s.word[:0], first)
	for len(s.word) < longest && isWordByte(s.peek()) {
		s.word = append(s.word, s.readByte())
	}
	token := tokenOf(s.word)
	if s.wrapChain(token) {
		s.pass("word")
		return
	}
	if changed := s.replacement(token); changed != "" {
		s.write(changed)
	} else {
		for _, c := range s.word {
			s.writeByte(c)
		}
	}
	for isWordByte(s.peek()) {
		s.copyByte()
	}
	if s.last == "." && token != "window" {
		token = "word"
	}
	s.pass(token)
}
