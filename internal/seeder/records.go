package seeder

import (
	"context"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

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
