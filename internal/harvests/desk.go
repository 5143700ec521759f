// Package harvests is the harvest desk: definitions, their runs, the jobs that
// a run is split into, and the result of each seed.
package harvests

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Log       *slog.Logger
	Queue     *river.Client[pgx.Tx]
	Resources *resources.Desk
	Access    *access.Desk
	Archive   *archive.Archive
	Backends  map[crawl.Engine]crawl.Backend
}

// Desk manages harvests.
type Desk struct {
	pool      *pgxpool.Pool
	clock     calendar.Clock
	log       *slog.Logger
	queue     *river.Client[pgx.Tx]
	resources *resources.Desk
	access    *access.Desk
	archive   *archive.Archive
	backends  map[crawl.Engine]crawl.Backend
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{
		pool: c.Pool, clock: c.Clock, log: c.Log, queue: c.Queue,
		resources: c.Resources, access: c.Access, archive: c.Archive, backends: c.Backends,
	}
}

// change runs do in a transaction that holds the harvest's lock.
func (d *Desk) change(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Harvest) error,
) error {
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if err := resources.HoldMerges(ctx, tx); err != nil {
			return err
		}
		if _, err := postgres.Found(db.New(tx).LockHarvest(ctx, id)); err != nil {
			return err
		}
		h, err := postgres.One(loadHarvests(ctx, tx, []int64{id}))
		if err != nil {
			return err
		}
		return do(tx, h)
	})
}
