package dublincore

import (
	"slices"

	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Group is the values of one field, as the history writes them.
type Group struct {
	Field  string
	Values []string
}

// Groups has one for each element, and one for the subjects.
func (c Content) Groups() (groups []Group) {
	for _, e := range metadata.Elements() {
		group := Group{Field: "dc_" + string(e)}
		for _, s := range c.Values(e) {
			if s.Lang != "" {
				s.Text += " [" + s.Lang + "]"
			}
			group.Values = append(group.Values, s.Text)
		}
		groups = append(groups, group)
	}
	return append(groups, Group{"subjects", postgres.Map(c.Subjects, func(s Subject) string {
		return s.Label("cs").Text + " (" + s.Key() + ")"
	})})
}

// Difference is how one field differs between two versions. If it neither
// loses nor gains a value, their order has changed.
type Difference struct {
	Field          string
	Removed, Added []string
}

// Differences lists the fields that differ from those of an earlier content.
func (c Content) Differences(earlier Content) (list []Difference) {
	before := earlier.Groups()
	for i, group := range c.Groups() {
		if old := before[i].Values; !slices.Equal(old, group.Values) {
			list = append(list, Difference{
				group.Field, without(old, group.Values), without(group.Values, old),
			})
		}
	}
	return list
}

func without(values, others []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(v string) bool {
		return slices.Contains(others, v)
	})
}
