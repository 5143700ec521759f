package dublincore

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/waadmin/waadmin/internal/format/oai"
	"github.com/waadmin/waadmin/internal/postgres"
)

const (
	collectionSets = "collection"
	subjectSets    = "subject"
)

func setOfCollection(r Record) string { return fmt.Sprint(collectionSets, ":", r.Of.ID) }

func setOfScheme(s Subject) string { return subjectSets + ":" + oai.SetPart(s.Scheme) }

func setOfSubject(s Subject) string { return setOfScheme(s) + ":" + oai.SetPart(s.Code) }

// setsOf names every set that holds the entry. A collection lies in its own.
func setsOf(e Entry) []string {
	sets := []string{}
	if e.OfCollection() {
		sets = append(sets, collectionSets, setOfCollection(e.Record))
	}
	for _, c := range e.PartOf {
		sets = append(sets, collectionSets, setOfCollection(c))
	}
	for _, own := range e.Subjects {
		for _, s := range own.withAncestors() {
			sets = append(sets, subjectSets, setOfScheme(s), setOfSubject(s))
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

// sets lists the published collections, and the subjects that are in use.
func (x exporter) sets(ctx context.Context) ([]oai.Set, error) {
	lang, names := x.Agency().Lang, map[string]string{}
	subjects, err := x.desk.PublicSubjects(ctx)
	if err != nil {
		return nil, err
	}
	ofSubjects := x.desk.say(lang, "browse.subjects")
	ofCollections := x.desk.say(lang, "nav.collections")
	for _, s := range subjects {
		names[subjectSets] = ofSubjects
		names[setOfScheme(s.Subject)] = s.Scheme
		names[setOfSubject(s.Subject)] = s.Label(lang).Text
	}
	collections, err := x.desk.PublicCollections(ctx)
	for _, c := range collections {
		names[collectionSets] = ofCollections
		names[setOfCollection(c)] = c.Title(lang).Text
	}
	return postgres.Map(slices.Sorted(maps.Keys(names)), func(spec string) oai.Set {
		return oai.Set{Spec: spec, Name: names[spec]}
	}), err
}
