package resources

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Edit changes a resource's title, note and main seed.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Details) (err error) {
	defer fault.Wrap(&err, "edit resource %d", id)
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, old Resource) error {
		if in.Version != old.Version {
			return fault.ErrConflict
		}
		r, problems := in.apply(old)
		if err := problems.Err(); err != nil {
			return err
		}
		if err := update(ctx, db.New(tx), r); err != nil {
			return err
		}
		changes := audit.Diff(old.fields(), r.fields())
		return audit.WriteEdit(ctx, tx, d.entry(by.Actor(), "resource.edit", r, changes))
	})
}

func update(ctx context.Context, q *db.Queries, r Resource) error {
	u := r.Seed.URL
	err := q.UpdateMainSeed(ctx, db.UpdateMainSeedParams{
		ResourceID: r.ID, URL: u, Scope: r.Seed.Kind,
		Key: u.Key(), Site: u.Site(), CoveringKeys: u.ScopeKeys(),
	})
	if postgres.Violates(err, "seeds_key_key") {
		return fault.Field("url", "known_address")
	}
	if err != nil {
		return err
	}
	return q.UpdateResource(ctx, db.UpdateResourceParams{
		ID: r.ID, Title: r.Title, Note: r.Note, Search: r.searchText(),
	})
}
