package replay

import (
	"bufio"
	"strings"
	"unicode/utf8"
)

// jsScanner copies a script, and tells its code from strings, comments and regular
// expressions, so that only code is changed. It holds no more than one address in memory.
type jsScanner struct {
	copier
	links linker
	// base is the script's own address, or empty for one within a page.
	base string

	// last, and the one before it, are the tokens just passed. Most words are "word".
	last, second string
	// opened holds a token for each open bracket: "(", "if" for a condition's, "[", "{" or "${".
	opened   []string
	deleting bool
	// mayBeKey says that "location" has stood where it could name a field.
	mayBeKey bool
	word     []byte
}

func rewriteJS(out *bufio.Writer, in *bufio.Reader, links linker, base string) error {
	s := jsScanner{copier: copier{in: in, out: out}, links: links, base: base}
	for c := s.readByte(); s.err == nil; c = s.readByte() {
		s.step(c)
	}
	return ignoreEOF(s.err)
}

// rewriteScript is for a script element or an event's attribute.
func (l linker) rewriteScript(code string) string {
	if !strings.Contains(code, "location") && !strings.Contains(code, "port") &&
		!strings.Contains(code, "postMessage") {
		return code
	}
	return rewriteText(code, func(out *bufio.Writer, in *bufio.Reader) error {
		return rewriteJS(out, in, l, "")
	})
}

func (s *jsScanner) step(c byte) {
	if isWordByte(c) {
		s.copyWord(c)
		return
	}
	s.writeByte(c)
	switch {
	case isSpace(c):
	case c == '"' || c == '\'':
		s.copyString(c)
	case c == '/':
		s.copySlash()
	case c == '`':
		s.copyTemplate()
	case c == '(' && s.last == "if":
		s.open("if", "(")
	case c == '(' || c == '{' || c == '[':
		s.open(signs[c:c+1], signs[c:c+1])
	case c == ')' || c == '}' || c == ']':
		s.closeBracket(c)
	case (c == '.' || c == '+' || c == '-') && s.peek() == c: // A spread, ++ or --.
		for s.peek() == c {
			s.copyByte()
		}
		s.pass(map[byte]string{'.': "...", '+': "++", '-': "++"}[c])
	default:
		s.pass(signs[c : c+1])
	}
}

// signs spares the making of a string for each.
var signs = func() (all string) {
	for c := range rune(utf8.RuneSelf) {
		all += string(c)
	}
	return all
}()

func (s *jsScanner) pass(token string) {
	inOperand := token == "." || s.last == "." || s.last == "delete"
	s.deleting = token == "delete" || s.deleting && inOperand
	s.last, s.second = token, s.last
}

func (s *jsScanner) open(kind, token string) {
	const deepest = 10_000
	if len(s.opened) < deepest {
		s.opened = append(s.opened, kind)
	}
	s.pass(token)
}

func (s *jsScanner) innermost() string {
	if len(s.opened) == 0 {
		return "{"
	}
	return s.opened[len(s.opened)-1]
}

func (s *jsScanner) closeBracket(c byte) {
	kind := s.innermost()
	s.opened = s.opened[:max(len(s.opened)-1, 0)]
	switch {
	case kind == "${":
		s.copyTemplate()
	case c == '}' || kind == "if":
		s.pass(";") // A statement starts, and so a slash starts a regular expression.
	default:
		s.pass(")")
	}
}

func (s *jsScanner) copySlash() {
	switch next := s.peek(); {
	case next == '/':
		s.copyUntil('\n')
	case next == '*':
		s.copyComment()
	case endsValue(s.last):
		s.pass("/")
	default:
		for c, inClass := s.copyByte(), false; s.err == nil && c != '\n'; c = s.copyByte() {
			if c == '/' && !inClass {
				break
			}
			if inClass = c == '[' || inClass && c != ']'; c == '\\' {
				s.copyByte()
			}
		}
		s.pass("word")
	}
}

func (s *jsScanner) copyString(quote byte) {
	if s.last == "from" || s.last == "import" {
		s.copySpecifier(quote)
	}
	for c := s.copyByte(); s.err == nil && c != quote && c != '\n'; c = s.copyByte() {
		if c == '\\' && s.copyByte() == '\r' && s.peek() == '\n' {
			s.copyByte()
		}
	}
	s.pass("word")
}

func (s *jsScanner) copyTemplate() {
	for c := s.copyByte(); s.err == nil && c != '`'; c = s.copyByte() {
		if c == '\\' {
			s.copyByte()
		} else if c == '$' && s.peek() == '{' {
			s.copyByte()
			s.open("${", "${")
			return
		}
	}
	s.pass("word")
}
