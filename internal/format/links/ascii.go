package links

import "strings"

const (
	// space is white space as HTML defines it.
	space   = " \t\n\f\r"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// byteSet is built once, where strings.IndexAny would build it at each call.
type byteSet [256]bool

var (
	spaceBytes  = newByteSet(space)
	letterBytes = newByteSet(letters)
	lowerBytes  = allBut(strings.ToUpper(letters))
)

func newByteSet(members string) *byteSet {
	var set byteSet
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

func allBut(members string) *byteSet {
	set := newByteSet(members)
	for c := range set {
		set[c] = !set[c]
	}
	return set
}

// span counts the members at the start of text.
func (set *byteSet) span(text string) int {
	for i := range len(text) {
		if !set[text[i]] {
			return i
		}
	}
	return len(text)
}

// cut splits text after the members at its start.
func (set *byteSet) cut(text string) (members, rest string) {
	n := set.span(text)
	return text[:n], text[n:]
}

func (set *byteSet) skip(text string) string { return text[set.span(text):] }

func trimSpace(text string) string {
	text = spaceBytes.skip(text)
	for text != "" && spaceBytes[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

// lower is strings.ToLower, but quicker for the names that need no change.
func lower(name string) string {
	if lowerBytes.span(name) == len(name) {
		return name
	}
	return strings.ToLower(name)
}

func isAbsolute(ref string) bool {
	return hasPrefixFold(ref, "http://") || hasPrefixFold(ref, "https://")
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
