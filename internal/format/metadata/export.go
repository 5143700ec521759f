package metadata

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// export is a record on its way out. It has a title, and no blank statement or heading.
type export struct {
	Record
	by Agency
}

func newExport(r Record, by Agency) export {
	if by.Lang != "cs" {
		by.Lang = "en"
	}
	r.Statements = without(r.Statements, func(s Statement) bool { return isBlank(s.Text) })
	r.Headings = without(r.Headings, func(h Heading) bool {
		return isBlank(h.LabelCS) && isBlank(h.LabelEN)
	})
	e := export{r, by}
	if e.first(Title).Text == "" {
		title := Statement{Element: Title, Text: "[" + e.say(untitled) + "]"}
		e.Statements = append(Statements{title}, e.Statements...)
	}
	return e
}

// without is slices.DeleteFunc for a list that belongs to the caller.
func without[List ~[]T, T any](list List, unwanted func(T) bool) List {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && !unicode.IsControl(r)
	})
}

// each yields an element's statements, each with its number among them.
func (e *export) each(element Element) iter.Seq2[int, Statement] {
	return func(yield func(int, Statement) bool) {
		n := 0
		for _, s := range e.Statements {
			if s.Element == element {
				if !yield(n, s) {
					return
				}
				n++
			}
		}
	}
}

func (e *export) first(element Element) Statement {
	for _, s := range e.each(element) {
		return s
	}
	return Statement{}
}

// isOwnURL reports whether a typed identifier repeats a computed one.
func (e *export) isOwnURL(text string) bool {
	return text == e.LiveURL || text == e.ArchiveURL || text == e.PortalURL
}

// captures gives the dates of the first and the last capture, both or neither.
func (e *export) captures() (first, last string) {
	return cmp.Or(e.FirstCapture, e.LastCapture), cmp.Or(e.LastCapture, e.FirstCapture)
}

// isTranslation reports whether a further title is the first one in another language.
func (e *export) isTranslation(title Statement) bool {
	return title.Lang != "" && title.Lang != e.titleLang()
}

func (e *export) titleLang() string {
	return cmp.Or(e.first(Title).Lang, e.first(Language).Text)
}

// country is the agency's MARC country code, if it has the form of one.
func (e *export) country() string {
	code := e.by.Country
	if len(code) < 2 || len(code) > 3 || strings.Trim(code, "abcdefghijklmnopqrstuvwxyz") != "" {
		return ""
	}
	return code
}

// labels gives the heading's Czech and English name, of which one may be empty.
func (h Heading) labels() [2]Statement {
	labels := [2]Statement{{Subject, h.LabelCS, "cs"}, {Subject, h.LabelEN, "en"}}
	for i, label := range labels {
		if isBlank(label.Text) {
			labels[i].Text = ""
		}
	}
	return labels
}

func isURL(text string) bool {
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) &&
		!strings.Contains(text, " ")
}
