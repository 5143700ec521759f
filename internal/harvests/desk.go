// Package harvests is the harvest desk: presets, definitions and their schedules,
// runs, the jobs that a run is split into, and the result of each seed.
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
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/system/reach"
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
	// Crawler makes recordings.
	Crawler  *native.Crawler
	Browsing *browsing.Desk
	Outbox   *mail.Outbox
	// Guard is the way out for webhooks.
	Guard reach.Guard
	Room  Room
	// Say gives a text in a language, for letters and names.
	Say func(lang, key string, args ...any) string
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
	crawler   *native.Crawler
	browsing  *browsing.Desk
	outbox    *mail.Outbox
	guard     reach.Guard
	room      Room
	say       func(lang, key string, args ...any) string
	ended     Ended
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{
		pool: c.Pool, clock: c.Clock, log: c.Log, queue: c.Queue,
		resources: c.Resources, access: c.Access, archive: c.Archive, backends: c.Backends,
		outbox: c.Outbox, guard: c.Guard, room: c.Room, say: c.Say,
		crawler: c.Crawler, browsing: c.Browsing,
	}
}

// Ended is told of a run's jobs in the transaction that closes them.
type Ended func(ctx context.Context, tx pgx.Tx, runID int64, jobs []int32) error

// Connect gives the desk what it needs from above.
func (d *Desk) Connect(ended Ended) { d.ended = ended }

// change runs do in a transaction that holds the harvest's lock.
func (d *Desk) change(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Harvest) error,
) error {
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return d.locked(ctx, id, do)
}

var system = audit.Actor{Name: audit.System}

func (d *Desk) locked(ctx context.Context, id int64, do func(pgx.Tx, Harvest) error) error {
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
