package imports

import (
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

// Outcome is what becomes of a row.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "new"
	Duplicate Outcome = "duplicate"
	Rejected  Outcome = "rejected"
)

// Outcomes lists them all.
func Outcomes() []Outcome { return []Outcome{Created, Duplicate, Rejected} }

// Row is a row of the file, with what becomes of it.
type Row struct {
	Source sheet.Row `json:"-"`
	// Number is the row as a spreadsheet numbers it.
	Number  int     `json:"number"`
	Outcome Outcome `json:"outcome"`
	// Subject and Detail are the cells by which a person knows the row.
	Subject string `json:"subject"`
	Detail  string `json:"detail,omitempty"`
	// Read are values as they were understood, where a mistake would be costly.
	Read []audit.Change `json:"read,omitempty"`
	// Problems say why a row is rejected, and Warnings what another loses.
	Problems fault.Invalid `json:"problems,omitempty"`
	Warnings fault.Invalid `json:"warnings,omitempty"`
	// A duplicate repeats a Known object, or else its Twin, an earlier row.
	Known audit.Object `json:"known,omitzero"`
	Twin  int          `json:"twin,omitempty"`
	// Cells are those of a rejected row.
	Cells []string `json:"cells,omitempty"`
}

// Reject leaves the row out.
func (r *Row) Reject(problems fault.Invalid) {
	r.Outcome, r.Problems, r.Warnings, r.Cells = Rejected, problems, nil, r.Source.Cells()
}

// Duplicate passes over the row. The object's ID is 0 if it repeats only an earlier row.
func (r *Row) Duplicate(of audit.Object, twin int) {
	r.Outcome, r.Twin, r.Warnings = Duplicate, twin, nil
	if of.ID != 0 {
		r.Known = of
	}
}

// Report counts the rows of a file.
type Report struct {
	Created    int `json:"created"`
	Duplicates int `json:"duplicates"`
	Rejected   int `json:"rejected"`
	// Warned counts the rows that have Warnings.
	Warned int `json:"warned"`
}

// Rows counts them all.
func (r Report) Rows() int { return r.Created + r.Duplicates + r.Rejected }

// Count is the number of rows with an outcome, or of all for none.
func (r Report) Count(o Outcome) int {
	return map[Outcome]int{
		"": r.Rows(), Created: r.Created, Duplicate: r.Duplicates, Rejected: r.Rejected,
	}[o]
}

func (r *Report) add(rows []Row) {
	for _, row := range rows {
		switch row.Outcome {
		case Created:
			r.Created++
		case Duplicate:
			r.Duplicates++
		case Rejected:
			r.Rejected++
		}
		if len(row.Warnings) > 0 {
			r.Warned++
		}
	}
}
