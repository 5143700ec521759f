package traps

import (
	"bytes"
	"html"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// dateWords are the months and days in Czech, English and German, and the endings of ordinals.
const dateWords = `
	leden ledna lednu únor února únoru březen března březnu duben dubna dubnu květen května
	květnu červen června červnu červenec července červenci srpen srpna srpnu září říjen října
	říjnu listopad listopadu prosinec prosince prosinci
	led úno bře dub kvě čer čvn čvc srp zář říj lis pro
	pondělí úterý středa středu čtvrtek pátek sobota sobotu neděle neděli po út st čt pá so ne
	january february march april may june july august september october november december
	jan feb mar apr jun jul aug sep sept oct nov dec
	monday tuesday wednesday thursday friday saturday sunday
	mon tue tues wed thu thur thurs fri sat sun mo tu we th fr sa su nd rd
	januar jänner februar märz mai juni juli oktober dezember mär mrz okt dez
	montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag di mi do`

// wordBytes maps a letter to its lower case, and what ends a word to 0.
var wordBytes = func() (table [256]byte) {
	for c := byte('a'); c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = c, c
	}
	for c := 0x80; c < len(table); c++ {
		table[c] = byte(c)
	}
	return table
}()

// readWord hashes the word at the start of text, and gives its length.
func readWord(text []byte) (word uint64, n int) {
	for n < len(text) {
		c := wordBytes[text[n]]
		if c == 0 || c == noBreakSpace[0] && bytes.HasPrefix(text[n:], noBreakSpace) {
			break
		}
		word, n = (word^uint64(c))*hashPrime, n+1
	}
	if n < len(text) && text[n] == '&' {
		return readEscapedWord(text)
	}
	if n == 0 {
		return 0, len(noBreakSpace)
	}
	return word, n
}

var noBreakSpace = []byte("\u00a0")

// readEscapedWord is readWord for a word that meets a character reference.
func readEscapedWord(text []byte) (word uint64, n int) {
	for n < len(text) {
		letter, size := text[n:n+1], 1
		if text[n] == '&' {
			letter, size = reference(text[n:])
		}
		if wordBytes[letter[0]] == 0 || bytes.HasPrefix(letter, noBreakSpace) {
			return word, n + size
		}
		for _, c := range letter {
			word = (word ^ uint64(wordBytes[c])) * hashPrime
		}
		n += size
	}
	return word, n
}

func reference(text []byte) (decoded []byte, size int) {
	size = max(bytes.IndexByte(text[:min(len(text), len("&#x10FFFF;"))], ';')+1, 1)
	// Only letters beyond ASCII need escaping.
	if letter := html.UnescapeString(string(text[:size])); letter[0] >= utf8.RuneSelf {
		return []byte(letter), size
	}
	return text[:1], size
}

// dateHashes holds dateWords in each case and in the charsets of those languages,
// which is cheaper than decoding each page. It is a table with open addressing.
var dateHashes = func() (table [4096]uint64) {
	for word := range strings.FieldsSeq(dateWords) {
		upper := strings.ToUpper(word)
		_, first := utf8.DecodeRuneInString(word)
		for _, form := range []string{word, upper, upper[:first] + word[first:]} {
			windows, _ := charmap.Windows1250.NewEncoder().String(form)
			iso, _ := charmap.ISO8859_2.NewEncoder().String(form)
			for _, spelling := range []string{form, windows, iso} {
				h, _ := readWord([]byte(spelling))
				table[slotOf(&table, h)] = h
			}
		}
	}
	return table
}()

func slotOf(table *[4096]uint64, word uint64) uint64 {
	slot := mix(word) % uint64(len(table))
	for table[slot] != 0 && table[slot] != word {
		slot = (slot + 1) % uint64(len(table))
	}
	return slot
}

// isDateWord is also true of the empty word, whose hash is 0.
func isDateWord(word uint64) bool { return dateHashes[slotOf(&dateHashes, word)] == word }
