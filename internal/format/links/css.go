package links

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// css reads a style sheet or a style attribute.
func (f *finder) css(text string) {
	if !strings.ContainsAny(text, "(@") {
		return
	}
	lexer := css.NewLexer(parse.NewInputString(text))
	var (
		rule      string // the at-rule just before this token
		functions []string
	)
	for {
		token, data := lexer.Next()
		switch token {
		case css.ErrorToken:
			return
		case css.WhitespaceToken, css.CommentToken:
			continue
		case css.AtKeywordToken:
			rule = strings.ToLower(string(data))
			continue
		case css.IdentToken:
			if rule == "@namespace" {
				continue
			}
		case css.FunctionToken, css.LeftParenthesisToken:
			functions = append(functions, strings.ToLower(string(data)))
		case css.RightParenthesisToken:
			functions = functions[:max(len(functions)-1, 0)]
		case css.URLToken:
			if rule != "@namespace" {
				_, argument, _ := strings.Cut(string(data), "(")
				f.add(Embed, cssString(strings.TrimSuffix(argument, ")")))
			}
		case css.StringToken:
			if rule == "@import" || inImageSet(functions) {
				f.add(Embed, cssString(string(data)))
			}
		default:
		}
		rule = ""
	}
}

func inImageSet(functions []string) bool {
	return len(functions) > 0 && strings.HasSuffix(functions[len(functions)-1], "image-set(")
}

var cssEscape = regexp.MustCompile(`(?s)\\(?:[0-9a-fA-F]{1,6}\s?|.)`)

// cssString removes quotes and escapes.
func cssString(text string) string {
	text = strings.Trim(text, space)
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		text = strings.TrimSuffix(text[1:], text[:1])
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return cssEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return strings.TrimPrefix(escape[1:], "\n")
	})
}
