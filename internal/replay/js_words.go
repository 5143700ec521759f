package replay

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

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

var addressSpecifier = regexp.MustCompile(`^(\.{0,2}/|https?://)[^\\'"\s]*`)

// copySpecifier rewrites the address of an import, and leaves its closing quote.
func (s *jsScanner) copySpecifier(quote byte) {
	const longest = 2000
	next, _ := s.in.Peek(longest)
	link := addressSpecifier.Find(next)
	if link != nil && len(link) < len(next) && next[len(link)] == quote {
		s.write(inQuotes.Replace(s.links.rewrite(string(link), Script)))
		_, _ = s.in.Discard(len(link))
	}
}

var inQuotes = strings.NewReplacer(`'`, `\'`, `"`, `\"`, `\`, `\\`, "<", `\x3c`)

// rewriteImportMap leaves bare names as they are, and drops the checksums.
func (l linker) rewriteImportMap(text string) string {
	var table struct {
		Imports map[string]string            `json:"imports,omitempty"`
		Scopes  map[string]map[string]string `json:"scopes,omitempty"`
	}
	if json.Unmarshal([]byte(text), &table) != nil {
		return text
	}
	table.Imports = l.rewriteSpecifiers(table.Imports)
	scopes := map[string]map[string]string{}
	for scope, names := range table.Scopes {
		scopes[l.rewrite(scope, Script)] = l.rewriteSpecifiers(names)
	}
	table.Scopes = scopes
	rewritten, _ := json.Marshal(table) // Maps of strings always encode.
	return string(rewritten)
}

func (l linker) rewriteSpecifiers(names map[string]string) map[string]string {
	rewritten := map[string]string{}
	for name, link := range names {
		if addressSpecifier.MatchString(name) {
			name = l.rewrite(name, Script)
		}
		rewritten[name] = l.rewrite(link, Script)
	}
	return rewritten
}
