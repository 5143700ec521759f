// Package dublincore is the cataloguing desk: each resource's description in
// the fifteen elements of Dublin Core.
package dublincore

import (
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
)

// Element is the name of a Dublin Core element.
type Element string

// The elements that the code treats apart.
const (
	Title       Element = "title"
	Description Element = "description"
	Subject     Element = "subject"
	Publisher   Element = "publisher"
	Language    Element = "language"
	Date        Element = "date"
	Type        Element = "type"
	Format      Element = "format"
	Identifier  Element = "identifier"
)

// Elements lists all fifteen, in the order in which a record shows them.
func Elements() []Element {
	return []Element{
		Title, Description, Subject, "coverage", "creator", Publisher, "contributor",
		Date, Language, Type, Format, Identifier, "source", "relation", "rights",
	}
}

// Coded reports whether the element's values are codes, which have no language.
func (e Element) Coded() bool {
	return e == Date || e == Language || e == Type || e == Format || e == Identifier
}

// Statement is one value of one element.
type Statement struct {
	Element Element `json:"element" form:"element"`
	Text    string  `json:"text" form:"text" validate:"text,max=5000"`
	// Lang is the language of the text, if it matters.
	Lang string `json:"lang,omitempty" form:"lang"`
}

// State says whether readers see a record.
type State string

// The states.
const (
	Draft     State = "draft"
	Published State = "published"
)

// Record describes a resource. One that was never saved has no ID or state.
type Record struct {
	ID         int64
	ResourceID int64
	State      State
	Statements []Statement
	ChangedAt  time.Time
	Version    int64
}

// Values lists an element's statements.
func (r Record) Values(e Element) []Statement {
	var values []Statement
	for _, s := range r.Statements {
		if s.Element == e {
			values = append(values, s)
		}
	}
	return values
}

// Best is an element's first value in that language, or else its first value.
func (r Record) Best(e Element, lang string) Statement {
	values := r.Values(e)
	for _, s := range values {
		if s.Lang == lang {
			return s
		}
	}
	if len(values) == 0 {
		return Statement{}
	}
	return values[0]
}

// Object names the record in the history. It goes by its resource's ID.
func (r Record) Object() audit.Object { return audit.Object{Kind: audit.Record, ID: r.ResourceID} }

func (r Record) fields() audit.Fields {
	return append(audit.Fields{{"record_state", string(r.State)}}, r.statementFields()...)
}

func (r Record) statementFields() (fields audit.Fields) {
	for _, e := range Elements() {
		var lines []string
		for _, s := range r.Values(e) {
			if s.Lang != "" {
				s.Text += " [" + s.Lang + "]"
			}
			lines = append(lines, s.Text)
		}
		fields = append(fields, [2]string{"dc_" + string(e), strings.Join(lines, "\n")})
	}
	return fields
}
