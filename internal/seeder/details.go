package seeder

import (
	"cmp"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

func (m *move) readDetails(a *arrival) {
	o, owner := a.object, m.user(a.object, "owner")
	a.Title = cmp.Or(m.fit(o, "name", o.line("name"), maxTitle), clip(a.Seed.URL.Display(), maxTitle))
	a.Description = m.fit(o, "annotation", o.text("annotation"), maxText)
	a.Keywords, a.Urgent = m.keywordsOf(o), o.flag("priority_source")
	a.Curator = resources.Curator{ID: owner.ID, Name: owner.Name, Label: owner.DisplayName()}
	a.NominatedAt, a.NominatedBy = m.when(o, "created"), m.user(o, "created_by").ID
	a.Proposer = cmp.Or(map[string]resources.Proposer{
		"publisher": resources.ByPublisher, "visitor": resources.ByReader,
		"issn": resources.ByISSNAgency,
	}[o.line("suggested_by")], resources.ByCurator)
	var unread string
	if a.ISSN = (fault.Invalid{}).ISSN("", o.line("issn")); a.ISSN == "" && o.line("issn") != "" {
		unread = "ISSN: " + o.line("issn")
		m.warn(o, badISSN, o.line("issn"))
	}
	note := joined("\n\n", o.text("comment"), joined("\n", m.leftovers(a), unread))
	a.Note = m.fit(o, "comment", note, maxNote)
}

// leftovers is what Seeder said of a source and has no field here.
func (m *move) leftovers(a *arrival) string {
	o, s := a.object, m.survey.source(a.pk)
	lines := []string{m.stateNote(s.state)}
	if o.flag("dead_source") {
		lines = append(lines, m.say("dead"))
	}
	if !s.archived() || frequencyOf(o) == "" {
		lines = append(lines, m.labelled("frequency", o.line("frequency")))
	}
	if a.Selection != resources.Accepted {
		subjects := joined("; ", postgres.Map(m.subjectsOf(o), subjectLabel)...)
		lines = append(lines, m.labelled("category", subjects), m.labelled("aleph", o.line("aleph_id")))
	}
	return joined("\n", append(lines, postgres.Map(a.seeds, m.seedNote)...)...)
}

func (m *move) seedNote(o object) string {
	var marks []string
	if o.line("state") == "exc" {
		marks = append(marks, m.say("excluded"))
	}
	flags := "javascript global_reject youtube calendars local_traps redirect robots"
	for flag := range strings.FieldsSeq(flags) {
		if o.flag(flag) {
			marks = append(marks, flag)
		}
	}
	for _, setting := range []string{"budget", "gentle_fetch"} {
		if value := unless("default", o.line(setting)); value != "" {
			marks = append(marks, setting+"="+value)
		}
	}
	if said := joined(", ", append(marks, o.line("comment"))...); said != "" {
		return o.line("url") + " – " + said
	}
	return ""
}
