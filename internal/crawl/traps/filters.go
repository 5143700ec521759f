package traps

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	// combined is the fewest filters that make a combination.
	combined = 3
	// maxCombinations is how many combinations of known values a seed is given.
	maxCombinations = 1000
	// filterMemory is how many shapes and how many values are remembered.
	filterMemory = 1500
)

// filters finds lists that can be narrowed in any combination.
//
// The shape of a query is its names. Coordinates such as book, chapter and verse
// come in a few shapes, each within the next. Filters are each optional, so a
// shape less any one of them is a shape too.
type filters struct {
	// Shapes is true for those of combinations.
	Shapes map[uint32]bool `json:"shapes"`
	// Values holds the name=value pairs seen in combinations.
	Values       map[uint32]bool `json:"values"`
	Combinations int             `json:"combinations"`
}

// term is the hashes of one filter's name, and of its name and value.
type term struct{ name, pair uint64 }

var (
	pagingNames = wordSet("p page paged pg start offset from limitstart strana stranka str seite")
	itemNames   = wordSet("id title article clanek artikel")
	unsetValues = wordSet("0 all any vse alle")
	listMarks   = strings.NewReplacer("%2C", ",", "%2c", ",", "%7C", ",", "%7c", ",", "|", ",")
	arrayIndex  = regexp.MustCompile(`(?i)(\[|%5B)\d*(\]|%5D)$`)
)

// terms gives nothing for the address of an item.
func (a address) terms() []term {
	var terms []term
	for parameter := range strings.SplitSeq(a.query, "&") {
		name, values, _ := strings.Cut(parameter, "=")
		switch name = strings.ToLower(name); {
		case itemNames[name]:
			return nil
		case values == "", unsetValues[values], pagingNames[name], unitOf(name) != noUnit:
			continue
		case strings.ContainsAny(name, "[%"):
			name = arrayIndex.ReplaceAllString(name, "")
		}
		for value := range strings.SplitSeq(listMarks.Replace(values), ",") {
			terms = append(terms, term{mix(hash(a.url.Host(), name)), mix(hash(name, value))})
		}
	}
	return terms
}

// refuse admits any address that brings a new value, since that may name an item.
func (f *filters) refuse(a address) bool {
	terms := a.terms()
	if len(terms) == 0 || !f.isCombination(terms) {
		return false
	}
	known := true
	for _, t := range terms {
		if !f.Values[uint32(t.pair)] {
			known = false
			remember(&f.Values, uint32(t.pair), true)
		}
	}
	if known {
		f.Combinations++
	}
	return known && f.Combinations > maxCombinations
}

func (f *filters) isCombination(terms []term) bool {
	var shape uint64
	for _, t := range terms {
		shape += t.name
	}
	optional, is := 0, f.Shapes[uint32(shape)]
	for _, t := range terms {
		smallerIs, seen := f.Shapes[uint32(shape-t.name)]
		if seen {
			optional++
		}
		is = is || smallerIs
	}
	is = is || optional >= combined
	remember(&f.Shapes, uint32(shape), is)
	return is
}

// remember starts afresh when the set is full. What matters is soon learnt again.
func remember(set *map[uint32]bool, key uint32, value bool) {
	if _, ok := (*set)[key]; !ok && (*set == nil || len(*set) >= filterMemory) {
		*set = map[uint32]bool{}
	}
	(*set)[key] = value
}

func (a address) filterPattern() string {
	const separator = `(?:[&,|]|%2[Cc]|%7[Cc])`
	return fmt.Sprintf(`%s\?(?:.*%s){%d}`, regexp.QuoteMeta(a.path), separator, combined-1)
}
