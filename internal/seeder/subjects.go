package seeder

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// ownScheme holds the categories that are not those of Conspectus.
const ownScheme = "seeder"

const maxLabel = 500

func (m *move) moveCategories(ctx context.Context) error {
	const categories = 26
	var keys []string
	for n := range categories {
		keys = append(keys, fmt.Sprint(metadata.Conspectus, ":", n+1))
	}
	conspectus, err := m.records.Subjects(ctx, keys...)
	if err != nil {
		return err
	}
	m.categories, err = m.moveSubjects(ctx, categoryModel, func(o object) metadata.Heading {
		return categoryHeading(o, conspectus)
	})
	if err != nil {
		return err
	}
	m.subcategories, err = m.moveSubjects(ctx, subcategoryModel, m.subcategoryHeading)
	return err
}

func (m *move) moveSubjects(
	ctx context.Context, model string, heading func(object) metadata.Heading,
) (map[int64]dublincore.Subject, error) {
	all := map[int64]dublincore.Subject{}
	return all, m.batches(ctx, model, func(batch []object) error {
		batch = slices.DeleteFunc(batch, func(o object) bool {
			nameless := o.czech("name")+o.line("name_en") == ""
			if nameless {
				m.leave(o, empty)
			}
			return nameless
		})
		headings := postgres.Map(batch, heading)
		stored, err := m.records.AddSubjects(ctx, headings)
		for i, o := range batch {
			s := stored[dublincore.Subject{Heading: headings[i]}.Key()]
			if all[o.pk] = s; !m.again(o) {
				m.came(o, s.ID)
			}
			kind := map[string]PageKind{categoryModel: CategoryPage, subcategoryModel: SubcategoryPage}
			m.notePage(o, oldPage{Kind: kind[model], Term: s.Key()})
		}
		return err
	})
}

func ownHeading(o object, code string) metadata.Heading {
	return metadata.Heading{
		Scheme: ownScheme, Code: code, LabelCS: clip(line(o.czech("name")), maxLabel),
		LabelEN: clip(o.line("name_en"), maxLabel),
	}
}

// categoryHeading goes by the name, of which Seeder may have only the first part.
func categoryHeading(o object, conspectus []dublincore.Subject) metadata.Heading {
	name := wordsOf(o.czech("name"))
	for _, s := range conspectus {
		if name != "" && strings.HasPrefix(wordsOf(s.LabelCS), name) || name == wordsOf(s.LabelEN) {
			return s.Heading
		}
	}
	return ownHeading(o, o.key())
}

// wordsOf ends each word with a space, so that a prefix is made of whole words.
func wordsOf(label string) string {
	words := strings.FieldsFunc(postgres.SearchText(label), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	return strings.Join(append(words, ""), " ")
}

// subcategoryHeading has the code that Conspectus gives it, where it has a UDC mark.
func (m *move) subcategoryHeading(o object) metadata.Heading {
	const longestMark = 40
	h, parent := ownHeading(o, "sub-"+o.key()), m.categories[o.ref("category")]
	h.UDC = clip(strings.ReplaceAll(o.line("subcategory_id"), ",", "."), longestMark)
	if parent.Scheme == metadata.Conspectus && h.UDC != "" {
		h.Scheme, h.Code = metadata.Conspectus, parent.Code+":"+h.UDC
	}
	if parent.Scheme == h.Scheme {
		h.Parent = parent.Code
	}
	return h
}

// subjectsOf leaves out a category that its subcategory implies.
func (m *move) subjectsOf(source object) []dublincore.Subject {
	top, sub := m.categories[source.ref("category")], m.subcategories[source.ref("sub_category")]
	return slices.DeleteFunc([]dublincore.Subject{top, sub}, func(s dublincore.Subject) bool {
		return s.ID == 0 || s.Scheme == sub.Scheme && s.Code == sub.Parent
	})
}

func subjectLabel(s dublincore.Subject) string { return cmp.Or(s.LabelCS, s.LabelEN) }

func (m *move) moveKeywords(ctx context.Context) error {
	m.keywords = map[int64]string{}
	return m.each(ctx, keywordModel, func(o object) error {
		word := clip(o.line("word"), maxLabel)
		if word == "" {
			m.leave(o, empty)
			return nil
		}
		if m.keywords[o.pk] = word; !m.again(o) {
			m.came(o, 0)
		}
		m.notePage(o, oldPage{Kind: KeywordPage, Term: word})
		return nil
	})
}

func (m *move) keywordsOf(o object) []string {
	words, seen := []string{}, map[string]bool{"": true}
	for _, pk := range o.refs("keywords") {
		if word := m.keywords[pk]; !seen[strings.ToLower(word)] {
			words, seen[strings.ToLower(word)] = append(words, word), true
		}
	}
	return words
}
