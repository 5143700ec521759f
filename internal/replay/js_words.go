package replay

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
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
	case "delete", "new", "super", "from", "import", "URL", "location", "postMessage":
		return string(word)
	}
	return "word"
}

func endsValue(token string) bool {
	return token == ")" || token == "]" ||
		len(token) > 1 && token != "return" && token != "delete" && token != "new" && token != "..."
}

func (s *jsScanner) copyWord(first byte) {
	const longestKeyword = len("postMessage")
	s.word = append(s.word[:0], first)
	for len(s.word) <= longestKeyword && isWordByte(s.peek()) {
		s.word = append(s.word, s.readByte())
	}
	token := tokenOf(s.word)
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
	if s.last == "." {
		token = "word"
	}
	s.pass(token)
}

var (
	// What follows a name whose member is used, one that is only read, and a method's own.
	memberFollows = regexp.MustCompile(`^\s*(\??\.[^.\d]|\[)`)
	valueEnds     = regexp.MustCompile(`^\s*([;,)\]}:]|\+[^+=]|$)`)
	callFollows   = regexp.MustCompile(`^\s*\(`)
	methodFollows = regexp.MustCompile(`^\s*\([\w\s$,.={}\[\]:]*\)[ \t]*\{`)
)

// replacement is empty for a word that stays. The script's part location.js says what
// the others mean.
func (s *jsScanner) replacement(token string) string {
	isMember := s.last == "." && s.second != "super" && !s.deleting
	switch {
	case token == "location" && isMember:
		return "__wa_location"
	case token == "postMessage" && isMember && s.ahead(callFollows):
		return "__wa_from(__wa).postMessage"
	case s.last == "." || s.last == "new":
	case token == "location" && (s.ahead(memberFollows) || s.startsValue() && s.ahead(valueEnds)):
		return "__wa.at(location)"
	case token == "import" && s.ahead(callFollows) && !s.ahead(methodFollows):
		return "__wa.importer((s,o)=>import(s,o)," + strconv.Quote(s.base) + ")"
	}
	return ""
}

// startsValue is false wherever a name could be declared.
func (s *jsScanner) startsValue() bool {
	return slices.Contains([]string{"=", "+", "?", "|", "&", "return"}, s.last) ||
		s.last == "(" && s.second == "URL" && s.third == "new"
}

func (s *jsScanner) ahead(pattern *regexp.Regexp) bool {
	const enough = 200
	next, _ := s.in.Peek(enough) // The next read meets any error again.
	return pattern.Match(next)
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
