package dublincore

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
)

// The limits of a record, in values and in characters.
const (
	maxValues     = 300
	maxLineLength = 500
	maxTextLength = 5000
)

// Long reports whether an element's values may be long, and have several lines.
func Long(e metadata.Element) bool {
	return e == metadata.Description || e == metadata.Abstract || e == metadata.Rights
}

// tidy brings a value to its standard form. A problem is named "text" or "lang".
func tidy(s metadata.Statement) (metadata.Statement, fault.Invalid) {
	problems := fault.Invalid{}
	s.Text = norm.NFC.String(strings.TrimSpace(s.Text))
	limit := maxTextLength
	if !Long(s.Element) {
		s.Text = strings.Join(strings.Fields(s.Text), " ")
	}
	if simple := s.Element.Simple(); simple == metadata.Title || isTerm(simple) {
		limit = maxLineLength
	}
	if s.Element == metadata.Identifier && namedISSN.MatchString(s.Text) {
		s.Element, s.Text = metadata.ISSN, namedISSN.ReplaceAllString(s.Text, "$1")
	}
	if s.Element.Coded() {
		s.Lang = ""
	}
	s.Lang = problems.Language("lang", s.Lang)
	switch {
	case !slices.Contains(metadata.Elements(), s.Element):
		problems.Add("text", "invalid")
	case !fault.IsText(s.Text):
		problems.Add("text", "unprintable")
	case utf8.RuneCountInString(s.Text) > limit:
		problems.Add("text", "too_long", limit)
	default:
		s.Text = readCode(problems, s)
	}
	return s, problems
}

var namedISSN = regexp.MustCompile(`(?i)^(?:urn:|e-?)?issn[: ]*(\d.*)$`)

func readCode(problems fault.Invalid, s metadata.Statement) string {
	switch s.Element {
	case metadata.Language:
		return problems.Language("text", s.Text)
	case metadata.ISSN:
		return problems.ISSN("text", s.Text)
	case metadata.Date, metadata.Issued:
		return readPeriod(problems, s.Text)
	case metadata.Type:
		return choose(problems, s.Text, metadata.Types())
	case metadata.Periodicity:
		return choose(problems, s.Text, metadata.Frequencies())
	}
	return s.Text
}

// choose takes a term of a DCMI vocabulary in any case, with spaces, or as its URI.
func choose(problems fault.Invalid, text string, terms []string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(path.Base(text), "dcmitype:"), " ", "")
	for _, term := range terms {
		if strings.EqualFold(term, text) {
			return term
		}
	}
	problems.Add("text", "not_a_choice", strings.Join(terms, ", "))
	return ""
}

// withinLimits says what keeps content that is joined from good values from being stored.
func (c Content) withinLimits() fault.Invalid {
	switch {
	case !c.has(metadata.Title):
		return fault.Field(fault.Whole, "untitled")
	case len(c.Statements)+len(c.Subjects) > maxValues:
		return fault.Field(fault.Whole, "too_many_values", maxValues)
	}
	return nil
}
