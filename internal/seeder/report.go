package seeder

import (
	"fmt"
	"slices"
)

// Remark is about one object of the dump.
type Remark struct {
	// Row counts the dump's objects from 1.
	Row   int
	Model string
	PK    int64
	Cause Cause
	// Detail is the value at fault, or empty.
	Detail string
}

// Tally accounts for every object of one model.
type Tally struct {
	Model                     string
	Read, Created, Duplicates int
	LeftOut                   map[Cause]int
}

// Report is what an import did.
type Report struct {
	// Models has those that come in, then the files, then the others.
	Models []*Tally
	// Rejected objects were left out. Those with Warnings came in without some part.
	Rejected, Warnings []Remark
	Disagreements      []Disagreement
	// Unharvested counts the schedules of each frequency that no harvest takes yet.
	Unharvested map[string]int
}

// filesModel stands for the files of the media folder.
const filesModel = "files"

func newReport() Report {
	r := Report{Unharvested: map[string]int{}}
	for _, model := range append(models(), filesModel) {
		r.tally(model)
	}
	return r
}

func (r *Report) tally(model string) *Tally {
	const mostModels = 200
	if i := slices.IndexFunc(r.Models, func(t *Tally) bool { return t.Model == model }); i >= 0 {
		return r.Models[i]
	}
	if len(r.Models) >= mostModels && model != "…" {
		return r.tally("…")
	}
	t := &Tally{Model: model, LeftOut: map[Cause]int{}}
	r.Models = append(r.Models, t)
	return t
}

func (m *move) read(o object) {
	m.settled = append(m.settled, false)
	if o.row%1000 == 0 {
		m.Progress(fmt.Sprint(o.row, " objects read"))
	}
	if isHelper(o.model) {
		return
	}
	t := m.report.tally(o.model)
	if t.Read++; !isRead(o.model) {
		t.LeftOut[NotRead]++
	}
}

func (m *move) settle(o object) *Tally {
	m.settled[o.row-1] = true
	return m.report.tally(o.model)
}

// came counts an object as new, and notes what it has become.
func (m *move) came(o object, id int64) {
	m.settle(o).Created++
	m.ledger.add(o.model, o.key(), id)
}

// known counts an object that is here already as something else.
func (m *move) known(o object, id int64) {
	m.settle(o).Duplicates++
	m.ledger.add(o.model, o.key(), id)
}

// again tells, and counts, an object that an earlier import has brought.
func (m *move) again(o object) bool {
	_, has := m.ledger.find(o.model, o.key())
	if has {
		m.settle(o).Duplicates++
	}
	return has
}

func (m *move) leave(o object, cause Cause, detail ...string) {
	m.settle(o).LeftOut[cause]++
	m.report.Rejected = append(m.report.Rejected, remark(o, cause, detail))
}

func (m *move) warn(o object, cause Cause, detail ...string) {
	m.report.Warnings = append(m.report.Warnings, remark(o, cause, detail))
}

func remark(o object, cause Cause, detail []string) Remark {
	const longest = 300
	return Remark{o.row, o.model, o.pk, cause, clip(line(joined(" ", detail...)), longest)}
}
