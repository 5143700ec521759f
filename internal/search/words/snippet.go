package words

import (
	"math/bits"
	"slices"
	"strings"
)

// Part is a stretch of a snippet.
type Part struct {
	Text  string
	Found bool
}

const (
	snippetWords = 36
	wordsBefore  = 10
	// A snippet of long words or of signs is cut at so many bytes.
	longestPart = 300
)

// found is a phrase of the query, at words of the text.
type found struct{ phrase, first, last int }

// Snippet is the stretch of the text that has the most of the query's phrases.
func (q Query) Snippet(text string) (parts []Part) {
	all := slices.Collect(Of(text))
	if len(all) == 0 {
		return nil
	}
	matches := q.find(all)
	first := max(bestStart(matches)-wordsBefore, 0)
	last := min(first+snippetWords, len(all)) - 1
	at, before, after := all[first].Start, "… ", " …"
	if first == 0 {
		at, before = 0, ""
	}
	add := func(end int, isFound bool) {
		cut := strings.ToValidUTF8(text[at:min(end, at+longestPart)], "")
		parts, at = append(parts, Part{cut, isFound}), end
	}
	parts = append(parts, Part{Text: before})
	for _, m := range matches {
		if m.first >= first && m.first <= last && all[m.first].Start >= at {
			add(all[m.first].Start, false)
			add(all[m.last].End, true)
		}
	}
	end := max(all[last].End, at)
	if last == len(all)-1 {
		end, after = len(text), ""
	}
	add(end, false)
	return append(parts, Part{Text: after})
}

func (q Query) find(all []Word) (matches []found) {
	const enough = 1000
	isSame := func(w Word, folded string) bool { return w.Folded == folded }
	for i := 0; i < len(all) && len(matches) < enough; i++ {
		for n, phrase := range q.With {
			if end := i + len(phrase); end <= len(all) && slices.EqualFunc(all[i:end], phrase, isSame) {
				matches = append(matches, found{n, i, end - 1})
			}
		}
	}
	return matches
}

func bestStart(matches []found) (start int) {
	var most int
	for i, m := range matches {
		var phrases uint64
		for _, near := range matches[i:] {
			if near.first >= m.first+snippetWords-wordsBefore {
				break
			}
			phrases |= 1 << near.phrase
		}
		if n := bits.OnesCount64(phrases); n > most {
			most, start = n, m.first
		}
	}
	return start
}
