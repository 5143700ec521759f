package weburl

import (
	"cmp"
	"slices"
	"strings"
)

// KeyRange is the index keys from Start up to, and without, End.
type KeyRange struct{ Start, End string }

// keptOfKey is less than any index keeps of a long key.
const keptOfKey = 1000

func startingWith(prefix string) KeyRange {
	prefix = prefix[:min(len(prefix), keptOfKey)]
	return KeyRange{prefix, prefix + "\x7f"}
}

// KeyRanges gives ranges, in order and apart, that hold the index key of every
// address that the scopes cover under any of its Aliases. They hold some more.
func KeyRanges(scopes ...Scope) (merged []KeyRange) {
	var ranges []KeyRange
	for _, s := range scopes {
		ranges = append(ranges, s.keyRanges()...)
		for _, start := range s.OtherSpellings() {
			ranges = append(ranges, startingWith(start))
		}
	}
	slices.SortFunc(ranges, func(a, b KeyRange) int { return cmp.Compare(a.Start, b.Start) })
	for _, r := range ranges {
		if last := len(merged) - 1; last >= 0 && r.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, r.End)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s Scope) keyRanges() []KeyRange {
	host, _, rest := s.URL.keyParts()
	ranges := []KeyRange{startingWith(host + ":")}
	if s.Kind == Domain {
		ranges = append(ranges, startingWith(host+","))
	}
	if s.Kind == Domain || s.Kind == Host {
		return append(ranges, startingWith(host+")"))
	}
	path, _, _ := strings.Cut(rest, "?")
	for i := range min(len(path), keptOfKey) {
		if path[i] == '/' {
			// A parameter may end any segment, or be one by itself.
			ranges = append(
				ranges, startingWith(host+")"+path[:i]+";"), startingWith(host+")"+path[:i]+"/;"),
			)
		}
	}
	if s.Kind == Page && path == "/" {
		return append(ranges, KeyRange{host + ")/", host + ")/!"}, startingWith(host+")/?"))
	}
	return append(ranges, startingWith(host+")"+path))
}

// Contains reports whether every address of the other scope lies in s.
func (s Scope) Contains(other Scope) bool {
	if s.Key() == other.Key() {
		return true
	}
	if s.Kind == Page || other.Kind == Domain && s.Kind != Domain {
		return false
	}
	// The widest address of a scope stands for all of them.
	root := other.URL
	if other.Kind != Page {
		root.query = ""
	}
	if other.Kind == Host || other.Kind == Domain {
		root.path = "/"
	}
	return s.Covers(root)
}
