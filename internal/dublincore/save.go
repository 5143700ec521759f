package dublincore

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Edit is what a cataloguer fills in.
type Edit struct {
	// Statements without text are passed over.
	Statements []Statement `form:"statements" validate:"max=300"`
	State      State       `form:"state" validate:"oneof=draft published"`
	Version    int64       `form:"version"`
}

// Edit gives the record for editing, with a row for every element. A new one
// starts with what is known of its resource, and with its publisher's name.
func (r Record) Edit(of resources.Resource, publisher string) Edit {
	if r.ID == 0 {
		r.State, r.Statements = Draft, []Statement{
			{Element: Title, Text: of.Title},
			{Element: Description, Text: of.Description},
			{Element: Language, Text: of.Language},
			{Element: Publisher, Text: publisher},
			{Element: Type, Text: "Text"},
			{Element: Format, Text: "text/html"},
			{Element: Identifier, Text: of.Seed.URL.String()},
		}
	}
	in := Edit{State: r.State, Version: r.Version}
	for _, element := range Elements() {
		values := r.Values(element)
		if len(values) == 0 {
			values = []Statement{{Element: element}}
		}
		in.Statements = append(in.Statements, values...)
	}
	return in
}

// Save stores a resource's record.
func (d *Desk) Save(ctx context.Context, by accounts.User, resourceID int64, in Edit) (err error) {
	defer fault.Wrap(&err, "save record of resource %d", resourceID)
	if err := by.May(accounts.Catalogue); err != nil {
		return err
	}
	resource, err := d.resources.Resource(ctx, resourceID)
	if err != nil {
		return err
	}
	old, err := d.RecordOf(ctx, resourceID)
	if err != nil {
		return err
	}
	if old.Version != in.Version {
		return fault.ErrConflict
	}
	r := old
	statements, problems := in.check()
	r.State, r.Statements, r.ChangedAt = in.State, statements, d.clock.Now()
	if r.State == Published && old.State != Published && resource.Selection != resources.Accepted {
		problems.Add(fault.Whole, "publish_unaccepted")
	}
	if err := problems.Err(); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		return store(ctx, tx, by.Actor(), resource, old, r)
	})
}

func store(
	ctx context.Context, tx pgx.Tx, by audit.Actor, of resources.Resource, old, r Record,
) error {
	if err := put(ctx, tx, r); err != nil {
		return err
	}
	return audit.WriteEdit(ctx, tx, audit.Entry{
		At: r.ChangedAt, By: by, Action: action(old, r),
		Subject: r.Object(), Name: of.Title, Parent: of.Object(),
		Changes: audit.Diff(old.fields(), r.fields()),
	})
}

func action(old, r Record) string {
	switch {
	case old.State != Published && r.State == Published:
		return "record.publish"
	case old.State == Published && r.State != Published:
		return "record.withdraw"
	}
	return "record.edit"
}

func put(ctx context.Context, tx pgx.Tx, r Record) error {
	statements, err := json.Marshal(r.Statements)
	if err != nil {
		return err
	}
	texts := postgres.Map(r.Statements, func(s Statement) string { return s.Text })
	_, err = db.New(tx).PutRecord(ctx, db.PutRecordParams{
		ResourceID: r.ResourceID, State: string(r.State), Statements: statements,
		Title: r.Values(Title)[0].Text, Search: postgres.SearchText(texts...),
		ChangedAt: r.ChangedAt, Version: r.Version,
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return fault.ErrConflict
	}
	return err
}
