package dublincore

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/fault"
)

const maxTitleLength = 500

// Types lists the DCMI Type Vocabulary.
func Types() []string {
	return []string{
		"Text", "InteractiveResource", "Collection", "Dataset", "Event", "Image", "MovingImage",
		"StillImage", "Sound", "Service", "Software", "PhysicalObject",
	}
}

// check gives the statements that have text, and what is wrong with them.
func (in Edit) check() (filled []Statement, problems fault.Invalid) {
	problems = fault.Check(in)
	for i, s := range in.Statements {
		if s.Text == "" {
			continue
		}
		for name, problem := range s.tidy() {
			problems[fmt.Sprintf("statements[%d].%s", i, name)] = problem
		}
		filled = append(filled, s)
	}
	isTitle := func(s Statement) bool { return s.Element == Title }
	if !slices.ContainsFunc(filled, isTitle) {
		first := max(slices.IndexFunc(in.Statements, isTitle), 0)
		problems.Add(fmt.Sprintf("statements[%d].text", first), "required")
	}
	return filled, problems
}

// tidy brings codes to their standard form, and lists what is wrong.
func (s *Statement) tidy() fault.Invalid {
	problems := fault.Check(s)
	if s.Element.Coded() {
		s.Lang = ""
	}
	s.Lang = problems.Language("lang", s.Lang)
	switch {
	case !slices.Contains(Elements(), s.Element):
		problems.Add("text", "invalid")
	case s.Element == Title && utf8.RuneCountInString(s.Text) > maxTitleLength:
		problems.Add("text", "too_long", maxTitleLength)
	case s.Element == Language:
		s.Text = problems.Language("text", s.Text)
	case s.Element == Date && !isPeriod(s.Text):
		problems.Add("text", "period")
	case s.Element == Type && !slices.Contains(Types(), s.Text):
		problems.Add("text", "not_a_choice", strings.Join(Types(), ", "))
	}
	return problems
}

// isPeriod accepts a year, a month or a day, or two of them around a slash.
// The end of a range may be left open.
func isPeriod(text string) bool {
	start, end, _ := strings.Cut(text, "/")
	if end == "" {
		return isDate(start)
	}
	return isDate(start) && isDate(end) && start[:min(len(start), len(end))] <= end
}

func isDate(text string) bool {
	return slices.ContainsFunc([]string{"2006", "2006-01", time.DateOnly}, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}
