package dublincore

import (
	"slices"
	"strconv"
)

// Keywords and publishers are facets too, under the names of their elements.
const (
	kindFacet    = "kind"
	headingFacet = "heading"
)

// tallyOf names the counts of a facet's values among the visible records.
func tallyOf(facet string) string { return "public " + facet }

// facetsOf gives the name, key and label of each value that a record is counted under.
func facetsOf(r Record) [][3]string {
	facets := [][3]string{{kindFacet, string(r.Of.Kind)}}
	for _, own := range r.Subjects {
		for _, s := range own.withAncestors() {
			f := [3]string{headingFacet, strconv.FormatInt(s.ID, 10)}
			if !slices.Contains(facets, f) {
				facets = append(facets, f)
			}
		}
	}
	for _, term := range r.terms() {
		facets = append(facets, [3]string{term.Element, term.Key, term.Label})
	}
	return facets
}
