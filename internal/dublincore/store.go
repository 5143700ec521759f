package dublincore

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// change is a record as it was read, and as it is to be.
type change struct{ old, new Record }

// store writes records, with their versions, history and publications. The
// action names an entry that neither publishes nor withdraws.
func (d *Desk) store(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, changes ...change,
) error {
	q := db.New(tx)
	if err := checkChanges(ctx, q, changes); err != nil {
		return err
	}
	var list []Record
	var entries []audit.Entry
	for _, c := range changes {
		diff := audit.Diff(c.old.fields(), c.new.fields())
		if len(diff) == 0 {
			if err := c.keepDismissed(ctx, q); err != nil {
				return err
			}
			continue
		}
		c.new.Version = c.old.Version + 1
		list = append(list, c.new)
		entries = append(entries, audit.Entry{
			At: d.clock.Now(), By: by, Action: c.action(action), Subject: c.new.Object(),
			Name: c.new.Title("").Text, Parent: c.new.Of, Changes: diff,
		})
	}
	if len(list) == 0 {
		return nil
	}
	return postgres.InTurn(
		func() error { return d.put(ctx, q, by, list) },
		func() error { return audit.Write(ctx, tx, entries...) },
		func() error { return d.in(tx).publish(ctx, list) },
	)
}

func checkChanges(ctx context.Context, q *db.Queries, changes []change) error {
	var published []int64
	for _, c := range changes {
		if err := c.new.withinLimits().Err(); err != nil {
			return err
		}
		if c.publishes() && !c.new.OfCollection() {
			published = append(published, c.new.Of.ID)
		}
	}
	unaccepted, err := q.UnacceptedResources(ctx, published)
	if len(unaccepted) > 0 {
		return fault.Field(fault.Whole, "publish_unaccepted")
	}
	return err
}

func (c change) publishes() bool { return c.old.State != Published && c.new.State == Published }

func (c change) action(usual string) string {
	switch {
	case c.publishes():
		return "record.publish"
	case c.old.State == Published && c.new.State != Published:
		return "record.withdraw"
	}
	return usual
}

// keepDismissed is for a change of nothing else, which makes no version.
func (c change) keepDismissed(ctx context.Context, q *db.Queries) error {
	if slices.Equal(c.old.dismissed, c.new.dismissed) {
		return nil
	}
	return postgres.Changed(q.SetDismissed(ctx, db.SetDismissedParams{
		ID: c.old.ID, Version: c.old.Version, Dismissed: c.new.dismissed,
	}))
}

// put sets the records' IDs.
func (d *Desk) put(ctx context.Context, q *db.Queries, by audit.Actor, list []Record) error {
	encoded, err := json.Marshal(postgres.Map(list, Record.row))
	if err != nil {
		return err
	}
	rows, err := q.PutRecords(ctx, db.PutRecordsParams{
		Records: encoded, Actor: by.Name, Now: d.clock.Now(),
	})
	if postgres.Clashes(err) || err == nil && len(rows) < len(list) {
		return fault.ErrConflict
	} else if err != nil {
		return err
	}
	stored := postgres.Index(rows, func(row db.PutRecordsRow) string { return row.Name })
	var terms []db.CopyTermsParams
	for i, r := range list {
		list[i].ID = stored[r.Name()].ID
		terms = append(terms, list[i].terms()...)
	}
	return postgres.Done(q.CopyTerms(ctx, terms))
}

func (r Record) row() map[string]any {
	words := []string{r.Values(metadata.Title)[0].Text}
	for _, s := range r.Statements {
		if s.Text != words[0] {
			words = append(words, s.Text)
		}
	}
	for _, s := range r.Subjects {
		words = append(words, s.LabelCS, s.LabelEN)
	}
	for _, s := range r.Values(metadata.ISSN) {
		words = append(words, strings.ReplaceAll(s.Text, "-", ""))
	}
	return map[string]any{
		string(r.Of.Kind) + "_id": r.Of.ID,

		"state": r.State, "statements": r.Statements, "version": r.Version,
		"subjects":  postgres.Map(r.Subjects, func(s Subject) int64 { return s.ID }),
		"dismissed": append([]string{}, r.dismissed...), "complete": len(r.Missing()) == 0,
		"title": r.Values(metadata.Title)[0].Text, "search": postgres.SearchText(words...),
	}
}

func isTerm(e metadata.Element) bool { return e == metadata.Subject || e == metadata.Publisher }

func termKey(label string) string { return strings.ToLower(norm.NFC.String(label)) }

func (r Record) terms() (terms []db.CopyTermsParams) {
	for _, s := range r.Statements {
		if !isTerm(s.Element) {
			continue
		}
		term := db.CopyTermsParams{
			RecordID: r.ID, Element: string(s.Element), Key: termKey(s.Text), Label: s.Text,
		}
		same := func(t db.CopyTermsParams) bool {
			return t.Element == term.Element && t.Key == term.Key
		}
		if !slices.ContainsFunc(terms, same) {
			terms = append(terms, term)
		}
	}
	return terms
}
