package replay

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A document's charset is unknown here. While its text is worked on, each byte
// outside ASCII stands as this private character plus the byte, so that it can
// be told from a character that came from an entity, and be written back as it was.
const maskBase = 0xF700

func mask(raw string) string {
	if !strings.ContainsFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return raw
	}
	var masked strings.Builder
	for _, c := range []byte(raw) {
		if c < utf8.RuneSelf {
			masked.WriteByte(c)
		} else {
			masked.WriteRune(maskBase + rune(c))
		}
	}
	return masked.String()
}

// unmask undoes mask, and writes any other character outside ASCII as escape does.
func unmask(masked string, escape func(rune) string) string {
	var raw strings.Builder
	raw.Grow(len(masked))
	for _, r := range masked {
		switch {
		case r < utf8.RuneSelf:
			raw.WriteByte(byte(r))
		case maskBase+utf8.RuneSelf <= r && r <= maskBase+0xFF:
			raw.WriteByte(byte(r - maskBase))
		default:
			raw.WriteString(escape(r))
		}
	}
	return raw.String()
}

func asEntity(r rune) string  { return fmt.Sprintf("&#%d;", r) }
func asPercent(r rune) string { return url.PathEscape(string(r)) }

var entity = regexp.MustCompile(`&#?[a-zA-Z0-9]+[;=]?`)

// decodeAttribute gives a masked value. Unlike in text, "&copy=1" and
// "&copyright" hold no entity here.
func decodeAttribute(raw string) string {
	if !strings.Contains(raw, "&") {
		return mask(raw)
	}
	return entity.ReplaceAllStringFunc(mask(raw), func(name string) string {
		decoded := html.UnescapeString(name)
		last, _ := utf8.DecodeLastRuneInString(decoded)
		if name[1] != '#' && decoded != ";" && last == rune(name[len(name)-1]) {
			return name // Only its start is the name of an entity.
		}
		return decoded
	})
}

func encodeAttribute(masked string, quote byte) string {
	masked = strings.ReplaceAll(masked, "&", "&amp;")
	masked = strings.ReplaceAll(masked, "<", "&lt;")
	masked = strings.ReplaceAll(masked, string(quote), asEntity(rune(quote)))
	return string(quote) + unmask(masked, asEntity) + string(quote)
}

var (
	cssEscape  = regexp.MustCompile(`(?s)\\(?:[0-9a-fA-F]{1,6}\s?|.)`)
	cssEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`, `(`, `\(`, `)`, `\)`,
		" ", `\ `, "<", `\3c `)
)

// rewriteCSSValue is for the inside of a string or of a url().
func (l linker) rewriteCSSValue(value string, m Modifier) string {
	link := cssEscape.ReplaceAllStringFunc(value, func(escape string) string {
		code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32)
		switch {
		case err != nil:
			return escape[1:]
		case code < utf8.RuneSelf:
			return string(rune(code))
		}
		return asPercent(rune(code))
	})
	if rewritten := l.rewrite(link, m); rewritten != link {
		return cssEscaper.Replace(rewritten)
	}
	return value
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r' }

func lowerASCII(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
