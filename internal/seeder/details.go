package seeder

import (
	"cmp"
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/harvests"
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

// describe gives new resources their publishers, and the accepted ones their records.
func (m *move) describe(ctx context.Context, list []*arrival) error {
	sources := postgres.Map(list, func(a *arrival) object { return a.object })
	publishers, err := m.publishersOf(ctx, sources)
	if err != nil {
		return err
	}
	var held []contracts.Held
	var records []dublincore.Record
	for _, a := range list {
		p := publishers[a.ref("publisher")]
		if p.ID != 0 {
			held = append(held, contracts.Held{Resource: a.Resource, Publisher: p})
		}
		if a.Selection == resources.Accepted {
			records = append(records, m.record(a, p.Name))
		}
	}
	passed, err := m.contracts.Hold(ctx, held)
	byID := postgres.Index(list, func(a *arrival) int64 { return a.ID })
	for _, id := range passed {
		m.warn(byID[id].object, blanket, publishers[byID[id].ref("publisher")].Name)
	}
	if err != nil {
		return err
	}
	return m.records.Add(ctx, records...)
}

func (m *move) record(a *arrival, publisher string) dublincore.Record {
	r := dublincore.Record{Of: a.Object(), State: dublincore.Draft}
	if m.survey.source(a.pk).public() {
		r.State = dublincore.Published
		m.ledger.add(publishedEntry+sourceModel, a.key(), 0)
	}
	r.Subjects = m.subjectsOf(a.object)
	r.Statements = append(metadata.Statements{
		{Element: metadata.Title, Text: a.Title},
		{Element: metadata.Description, Text: a.Description},
		{Element: metadata.Publisher, Text: publisher},
		{Element: metadata.ISSN, Text: a.ISSN},
		{Element: metadata.CatalogueNumber, Text: a.line("aleph_id")},
		{Element: metadata.Type, Text: "Text"},
		{Element: metadata.Format, Text: "text/html"},
	}, postgres.Map(a.Keywords, keywordStatement)...)
	return r
}

func keywordStatement(word string) metadata.Statement {
	return metadata.Statement{Element: metadata.Subject, Text: word}
}

func frequencyOf(o object) harvests.Frequency {
	for i, yearly := range []string{"0", "1", "2", "4", "6", "12", "52", "365"} {
		if strings.TrimSuffix(o.line("frequency"), ".0") == yearly {
			return harvests.Frequencies()[i]
		}
	}
	return ""
}

// schedule is for the sources that Seeder harvests.
func (m *move) schedule(ctx context.Context, list []*arrival) error {
	var wishes []harvests.Wish
	for _, a := range list {
		if f := frequencyOf(a.object); f != "" && m.survey.source(a.pk).archived() {
			wishes = append(wishes, harvests.Wish{Resource: a.Resource, Frequency: f})
			m.report.Unharvested[string(f)]++
		}
	}
	return m.harvests.Schedule(ctx, wishes)
}

func (m *move) countUnharvested(ctx context.Context) error {
	for _, f := range harvests.Frequencies() {
		harvested, err := m.harvests.Harvested(ctx, f)
		if err != nil {
			return err
		}
		if harvested {
			delete(m.report.Unharvested, string(f))
		}
	}
	return nil
}
