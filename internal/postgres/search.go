package postgres

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// SearchText joins texts for a search column: lower case, without diacritics.
func SearchText(texts ...string) string {
	joined := strings.ToValidUTF8(strings.Join(texts, " "), "")
	return strings.Map(func(r rune) rune {
		switch {
		case r > unicode.MaxASCII && unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsControl(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(joined))
}

// SearchPatterns makes a LIKE pattern of each word that a person typed, for
// `search LIKE ALL(patterns)`. No words match everything.
func SearchPatterns(query string) []string {
	const maxWords = 12
	escape := strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)
	words := strings.Fields(SearchText(query))
	patterns := []string{}
	for _, word := range words[:min(len(words), maxWords)] {
		patterns = append(patterns, "%"+escape.Replace(word)+"%")
	}
	return patterns
}
