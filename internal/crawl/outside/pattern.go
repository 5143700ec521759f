package outside

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Portable writes a regular expression of Go's in the syntax that Java and JavaScript share,
// with no flags. It is for addresses, which are ASCII, and holds no sign that XML or Spring
// would read.
func Portable(expression string) string {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return never
	}
	return portable(parsed)
}

const never = `[^\s\S]`

// AnyOf is Portable for what matches any of the expressions.
func AnyOf(expressions ...string) string {
	parts := []string{never}
	for _, e := range expressions {
		parts = append(parts, Portable(e))
	}
	return "(?:" + strings.Join(parts[min(1, len(expressions)):], "|") + ")"
}

var plainly = map[syntax.Op]string{
	syntax.OpNoMatch: never, syntax.OpEmptyMatch: "(?:)",
	syntax.OpAnyChar: ".", syntax.OpAnyCharNotNL: ".",
	syntax.OpBeginLine: "^", syntax.OpBeginText: "^", syntax.OpEndLine: "$", syntax.OpEndText: "$",
	syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?",
}

func portable(e *syntax.Regexp) string {
	var parts []string
	for _, sub := range e.Sub {
		parts = append(parts, portable(sub))
	}
	switch e.Op {
	case syntax.OpLiteral:
		return literal(e.Rune, e.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		return class(e.Rune)
	case syntax.OpConcat, syntax.OpCapture:
		return strings.Join(parts, "")
	case syntax.OpAlternate:
		return "(?:" + strings.Join(parts, "|") + ")"
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		return "(?:" + parts[0] + ")" + plainly[e.Op]
	case syntax.OpRepeat:
		most := strings.TrimPrefix(strconv.Itoa(e.Max), "-1")
		return fmt.Sprintf("(?:%s){%d,%s}", parts[0], e.Min, most)
	default:
		return plainly[e.Op]
	}
}

func literal(runes []rune, fold bool) (text string) {
	for _, r := range runes {
		switch lower, upper := unicode.ToLower(r), unicode.ToUpper(r); {
		case r > unicode.MaxASCII:
			return never
		case fold && lower != upper:
			text += "[" + string(lower) + string(upper) + "]"
		default:
			text += char(r)
		}
	}
	return text
}

func class(ranges []rune) string {
	var text string
	for pair := range slices.Chunk(ranges, 2) {
		if pair[0] <= unicode.MaxASCII {
			text += char(pair[0]) + "-" + char(min(pair[1], unicode.MaxASCII))
		}
	}
	if text == "" {
		return never
	}
	return "[" + text + "]"
}

func char(r rune) string {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '/' || r == ':' {
		return string(r)
	}
	return fmt.Sprintf(`\x%02x`, r)
}
