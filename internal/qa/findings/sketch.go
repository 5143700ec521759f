package findings

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sketch stands for the words of a text: it is the lowest of their hashes, in order.
type Sketch []uint32

const sketchSize = 64

// Words gives each word of four letters or more once, in lower case.
func Words(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if utf8.RuneCountInString(word) >= 4 {
			words[strings.ToLower(word)] = true
		}
	}
	return words
}

// SketchOf must not change, since sketches are stored.
func SketchOf(text string) (s Sketch) {
	for word := range Words(text) {
		sum := sha256.Sum256([]byte(word))
		s = append(s, binary.BigEndian.Uint32(sum[:]))
	}
	slices.Sort(s)
	return slices.Clip(s[:min(len(s), sketchSize)])
}

// Shared estimates the percentage of two texts' words that both have.
func (s Sketch) Shared(other Sketch) int64 {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(s, other))))
	// Beyond its last hash a full sketch says nothing.
	all = slices.DeleteFunc(all, func(hash uint32) bool {
		return len(s) == sketchSize && hash > s[sketchSize-1] ||
			len(other) == sketchSize && hash > other[sketchSize-1]
	})
	var both int64
	for _, hash := range all {
		if slices.Contains(s, hash) && slices.Contains(other, hash) {
			both++
		}
	}
	return 100 * both / int64(max(len(all), 1))
}
