package links

import (
	"regexp"
	"strconv"
	"strings"
)

// scriptToken is a word, a punctuation mark or a string of JavaScript or JSON.
type scriptToken struct {
	// text is a single quotation mark for any string.
	text string
	// literal is a string as written, without its quotes.
	literal string
}

const stringMark = `"`

// scriptLexer reads as much of JavaScript as it takes to tell strings from the
// rest. The lexer of tdewolff/parse counts lines from the start for each error,
// which takes quadratic time on a broken script.
type scriptLexer struct {
	rest, last string
}

var (
	wordBytes = allBut(space + "!\"#%&'()*+,-./:;<=>?@[\\]^`{|}~")
	lineBytes = allBut("\r\n")
)

// next gives an empty text at the end.
func (l *scriptLexer) next() scriptToken {
	l.skipComments()
	var t scriptToken
	switch rest := l.rest; {
	case rest == "":
	case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
		t.text = stringMark
		t.literal, l.rest = cutDelimited(rest)
	case rest[0] == '/' && startsExpression(l.last):
		t.text = "regexp"
		_, l.rest = cutDelimited(rest)
	case !wordBytes[rest[0]]:
		t.text, l.rest = rest[:1], rest[1:]
	default:
		t.text, l.rest = wordBytes.cut(rest)
	}
	l.last = t.text
	return t
}

func (l *scriptLexer) skipComments() {
	for {
		l.rest = spaceBytes.skip(l.rest)
		switch {
		case strings.HasPrefix(l.rest, "//"):
			l.rest = lineBytes.skip(l.rest)
		case strings.HasPrefix(l.rest, "/*"):
			_, l.rest, _ = strings.Cut(l.rest[2:], "*/")
		default:
			return
		}
	}
}

// startsExpression tells a regular expression from a division by the token before it.
func startsExpression(last string) bool {
	switch last {
	case "", "return", "typeof", "case", "in", "of", "else", "void":
		return true
	}
	return len(last) == 1 && strings.ContainsAny(last, "(,=:[!&|?{};*%>~^")
}

// cutDelimited reads a string, a template or a regular expression. Only a
// template spans lines, so a mistake about the others ends with its line.
func cutDelimited(text string) (inside, rest string) {
	mark, inClass, depth := text[0], false, 0
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == mark && !inClass && depth == 0:
			return text[1:i], text[i+1:]
		case c == '\n' && mark != '`':
			return "", text[i:]
		case mark == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case mark == '`' && c == '{' && (depth > 0 || text[i-1] == '$'):
			depth++
		case c == '}' && depth > 0:
			depth--
		}
	}
	return "", ""
}

var scriptEscape = regexp.MustCompile(`(?s)\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|u\{\w{1,6}\}|.)`)

// value is the string without its escapes.
func (t scriptToken) value() string {
	if !strings.Contains(t.literal, `\`) {
		return t.literal
	}
	return scriptEscape.ReplaceAllStringFunc(t.literal, func(escape string) string {
		if code, err := strconv.ParseInt(strings.Trim(escape[2:], "{}"), 16, 32); err == nil {
			return string(rune(code))
		}
		if strings.ContainsAny(escape, "nrt") {
			return " "
		}
		return strings.TrimPrefix(escape[1:], "\n")
	})
}
