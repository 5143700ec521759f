package words

import (
	"regexp"
	"slices"
	"strings"
)

// MaxQuery is how many words a query may have.
const MaxQuery = 32

// Phrase is words that must follow each other. It may be just one.
type Phrase []string

// Query is the phrases that a text must all have, and those that it must not.
type Query struct{ With, Without []Phrase }

var (
	quotes      = strings.NewReplacer("„", `"`, "“", `"`, "”", `"`, "«", `"`, "»", `"`, "\u00a0", " ")
	typedPhrase = regexp.MustCompile(`([-−]?)(?:"([^"]*)"?|([^\s"]+))`)
)

// Parse reads words, "phrases", and either after a minus. Any text is a query.
func Parse(typed string) (q Query) {
	for _, match := range typedPhrase.FindAllStringSubmatch(quotes.Replace(typed), -1) {
		switch phrase := Fold(match[2] + match[3]); {
		case len(phrase) == 0:
		case match[1] == "":
			q.With = append(q.With, phrase)
		default:
			q.Without = append(q.Without, phrase)
		}
	}
	return q
}

// Size counts its words.
func (q Query) Size() int {
	return len(slices.Concat(q.With...)) + len(slices.Concat(q.Without...))
}
