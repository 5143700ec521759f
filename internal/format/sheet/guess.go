package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

var addressWords = strings.Fields("url urls uri link links odkaz odkazy homepage www adresy weby")

// speaksOfAddresses reports whether a heading has a word for an address in it.
func (w wanted) speaksOfAddresses(heading string) bool {
	words := strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) <= 4 && slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(addressWords, fold(word)) || w.names[fold(word)] == w.address
	}) && !strings.ContainsAny(heading, "./")
}

// unnamedHeader finds a header whose names are unknown: the fullest row above the
// first address. A lone cell has to speak of addresses, or else it stays a row,
// since it may be a mistyped one.
func (s sample) unnamedHeader(columns wanted) (header record) {
	for _, row := range s.below(0) {
		if row.number >= s.firstAddress {
			break
		}
		text := strings.Join(row.cells, " ")
		heading := row.filled() > 1 && !strings.Contains(text, "://") && s.wordsOverAddresses(row) ||
			row.filled() == 1 && columns.speaksOfAddresses(text) && !isSentence(text)
		if heading && row.filled() > header.filled() {
			header = row
		}
	}
	return header
}

// isSentence tells a remark such as "not a url" from a heading such as "Homepage URL".
func isSentence(text string) bool {
	return len(strings.Fields(text)) > 2 && text == strings.ToLower(text)
}

func (s sample) wordsOverAddresses(row record) bool {
	for i := range s.addresses {
		if cell := row.at(i); hasLetters(cell) && !strings.Contains(strings.TrimRight(cell, "."), ".") {
			return true
		}
	}
	return false
}

func hasLetters(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }

// guessAddress finds the address column by what it holds, among those not yet taken.
func (l *layout) guessAddress(s sample, columns wanted) error {
	taken := slices.Collect(maps.Values(l.positions))
	rivals := slices.DeleteFunc(slices.Sorted(maps.Keys(s.addresses)), func(i int) bool {
		return slices.Contains(taken, i)
	})
	if len(rivals) == 0 {
		return nil
	}
	rivals = prefer(rivals, func(i int) bool { return columns.speaksOfAddresses(l.header.at(i)) })
	rivals = prefer(rivals, func(i int) bool { return s.addresses[i] == fullAddresses })
	rivals = prefer(rivals, func(i int) bool { return s.addresses[i] == bareHosts })
	l.positions[columns.address] = rivals[0]
	if len(rivals) > 1 {
		var names []string
		for _, i := range rivals {
			names = append(names, cmp.Or(excerpt(l.header.at(i)), columnLetters(i)))
		}
		return &Error{Cause: CauseSeveralAddresses, Detail: strings.Join(names, ", ")}
	}
	if len(taken) == 0 && columns.title != "" {
		l.guessTitle(s, columns)
	}
	return nil
}

// guessTitle takes the first other column of words, passing over numbers and dates.
func (l *layout) guessTitle(s sample, columns wanted) {
	data := s.below(max(l.header.number, s.firstAddress-1))
	for i := range widthOf(data) {
		worded := slices.ContainsFunc(data, func(row record) bool { return hasLetters(row.at(i)) })
		if worded && i != l.positions[columns.address] && s.addresses[i] != fullAddresses {
			l.positions[columns.title] = i
			return
		}
	}
}

// titleEnd finds lone cells of words that an empty row sets off from the first
// address. Without that row they stay rows, since they may be mistyped addresses.
func (s sample) titleEnd() (last int) {
	for _, row := range s.below(0) {
		if row.number >= s.firstAddress {
			break
		}
		if row.filled() > 1 || row.number == s.firstAddress-1 {
			return 0
		}
		last = row.number
	}
	return last
}
