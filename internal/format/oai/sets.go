package oai

import (
	"context"
	"slices"
	"strings"
)

const setsPerPage = 1000

// listSets pages by Spec, so that sets that come or go meanwhile shift no others.
func (r Repository) listSets(ctx context.Context, doc *document, req request) error {
	at, err := req.resume()
	if err != nil {
		return err
	}
	sets, err := r.allSets(ctx)
	if err != nil {
		return err
	}
	if at.atStart() {
		at.size = int64(len(sets))
	}
	start := slices.IndexFunc(sets, func(s Set) bool { return s.Spec > at.after })
	if start < 0 { // The rest have gone, and this verb has no code for an empty list.
		return errToken()
	}
	page, more := cutPage(sets[start:], setsPerPage)
	for _, set := range page {
		doc.open("set")
		doc.element("setSpec", set.Spec)
		doc.element("setName", set.Name)
		doc.close("set")
	}
	at.endPage(doc, len(page), page[len(page)-1].Spec, more)
	return nil
}

// allSets lists the sets in order of Spec, or refuses if there are none.
func (r Repository) allSets(ctx context.Context) ([]Set, error) {
	sets, err := r.Sets(ctx)
	if err != nil {
		return nil, err
	}
	if len(sets) == 0 {
		return nil, refuse(noSetHierarchy, "This repository has no sets.")
	}
	bySpec := func(a, b Set) int { return strings.Compare(a.Spec, b.Spec) }
	return slices.SortedFunc(slices.Values(sets), bySpec), nil
}
