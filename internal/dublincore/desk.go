package dublincore

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Desk manages records.
type Desk struct {
	pool      *pgxpool.Pool
	clock     clockwork.Clock
	resources *resources.Desk
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock clockwork.Clock, selection *resources.Desk) *Desk {
	return &Desk{pool: pool, clock: clock, resources: selection}
}

// RecordOf gives a resource's record, which is empty if none was saved.
func (d *Desk) RecordOf(ctx context.Context, resourceID int64) (_ Record, err error) {
	defer fault.Wrap(&err, "find record of resource %d", resourceID)
	return recordIn(ctx, d.pool, resourceID)
}

func recordIn(ctx context.Context, tx db.DBTX, resourceID int64) (Record, error) {
	row, err := db.New(tx).RecordOf(ctx, resourceID)
	if errors.Is(err, pgx.ErrNoRows) {
		return Record{ResourceID: resourceID}, nil
	}
	if err != nil {
		return Record{}, err
	}
	return recordOf(row)
}

// PublishedRecord gives a resource's record as readers may have it.
func (d *Desk) PublishedRecord(ctx context.Context, resourceID int64) (Record, error) {
	record, err := d.RecordOf(ctx, resourceID)
	if err == nil && record.State != Published {
		return Record{}, fault.ErrNotFound
	}
	return record, err
}

func recordOf(row db.Record) (Record, error) {
	r := Record{
		ID: row.ID, ResourceID: row.ResourceID, State: State(row.State),
		ChangedAt: row.ChangedAt, Version: row.Version,
	}
	err := json.Unmarshal(row.Statements, &r.Statements)
	return r, err
}

// Filter selects records. Its zero value selects all.
type Filter struct {
	// Query is words from any element.
	Query string
	State State
}

// List gives the page of records after the one with that ID, by title.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Record], err error) {
	defer fault.Wrap(&err, "list records")
	rows, err := db.New(d.pool).ListRecords(ctx, db.ListRecordsParams{
		Patterns: postgres.SearchPatterns(f.Query), State: string(f.State),
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.load)
}

func (d *Desk) load(ctx context.Context, ids []int64) ([]Record, error) {
	rows, err := db.New(d.pool).RecordsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, recordOf)
}

// Waiting lists the accepted resources that have no published record.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources without a record")
	params := db.ListUncataloguedParams{After: after, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).ListUncatalogued(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}
