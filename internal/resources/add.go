package resources

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// addNew stores those of the resources whose address is not known yet, and
// returns them with their IDs.
func (d *Desk) addNew(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, batch []Resource,
) ([]Resource, error) {
	q := db.New(tx)
	batch, err := unknown(ctx, q, batch)
	if err != nil {
		return nil, err
	}
	ids, err := q.NewResourceIDs(ctx, int32(len(batch)))
	if err != nil {
		return nil, err
	}
	for i := range batch {
		batch[i].ID, batch[i].NominatedAt = ids[i], d.clock.Now()
	}
	if err := copyIn(ctx, q, by, batch); err != nil {
		return nil, err
	}
	return batch, audit.Write(ctx, tx, postgres.Map(batch, func(r Resource) audit.Entry {
		return d.entry(by.Actor(), action, r, audit.Diff(nil, r.fields()))
	})...)
}

func unknown(ctx context.Context, q *db.Queries, batch []Resource) ([]Resource, error) {
	// COPY cannot skip a duplicate, so none may appear between look-up and copy.
	if err := q.LockSeeds(ctx); err != nil {
		return nil, err
	}
	keys := postgres.Map(batch, func(r Resource) string { return r.Seed.URL.Key() })
	known, err := q.KnownKeys(ctx, keys)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, key := range known {
		seen[key] = true
	}
	var fresh []Resource
	for i, r := range batch {
		if !seen[keys[i]] {
			seen[keys[i]] = true
			fresh = append(fresh, r)
		}
	}
	return fresh, nil
}

func copyIn(ctx context.Context, q *db.Queries, by accounts.User, batch []Resource) error {
	_, err := q.CopyResources(ctx, postgres.Map(batch, func(r Resource) db.CopyResourcesParams {
		return db.CopyResourcesParams{
			ID: r.ID, Title: r.Title, Note: r.Note, Selection: string(r.Selection),
			NominatedBy: postgres.Nullable(by.ID), NominatedAt: r.NominatedAt,
			Search: r.searchText(),
		}
	}))
	if err != nil {
		return err
	}
	_, err = q.CopySeeds(ctx, postgres.Map(batch, func(r Resource) db.CopySeedsParams {
		u := r.Seed.URL
		return db.CopySeedsParams{
			ResourceID: r.ID, Main: true, URL: u, Scope: r.Seed.Kind,
			Key: u.Key(), Site: u.Site(), CoveringKeys: u.ScopeKeys(),
		}
	}))
	return err
}
