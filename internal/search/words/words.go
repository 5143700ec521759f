// Package words splits texts and queries into the words that an index holds, and cuts snippets.
package words

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// longest is how many bytes of a word count.
const longest = 64

// Word is a word of a text, without regard to case and diacritics.
type Word struct {
	Folded     string
	Start, End int
}

// Of gives the runs of letters and digits. In scripts that use no spaces each
// character is a word, and so a word of a query is a phrase.
func Of(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		start := -1
		end := func(at int) bool {
			from := start
			start = -1
			return from < 0 || yield(Word{fold(text[from:at]), from, at})
		}
		for i, r := range text {
			switch {
			case r >= utf8.RuneSelf && (r == softHyphen || unicode.IsMark(r)):
			case r >= firstUnspaced &&
				unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
				if !end(i) {
					return
				}
				if start = i; !end(i + utf8.RuneLen(r)) {
					return
				}
			case unicode.IsLetter(r) || unicode.IsDigit(r):
				if start < 0 {
					start = i
				}
			case !end(i):
				return
			}
		}
		end(len(text))
	}
}

const softHyphen, firstUnspaced = '\u00ad', '\u0e00'

// These letters do not come apart into a plain one and a mark.
var unmarked = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ß", "ss", "ı", "i", "ς", "σ")

func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word[:min(len(word), longest)])
	}
	folded := unmarked.Replace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(word)))
	return cmp.Or(strings.ToValidUTF8(folded[:min(len(folded), longest)], ""), "0")
}

// Fold gives the words of a text alone.
func Fold(text string) (folded []string) {
	for word := range Of(text) {
		folded = append(folded, word.Folded)
	}
	return folded
}
