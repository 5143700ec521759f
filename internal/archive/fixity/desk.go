// Package fixity proves that the archive's files are still what they were, repairs
// them from a good copy, and keeps the log of that.
package fixity

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Config is what the desk works with.
type Config struct {
	Pool    *pgxpool.Pool
	Clock   clockwork.Clock
	Queue   *river.Client[pgx.Tx]
	Archive *archive.Archive
	Pace
	// Alarm tells the operator of a check.
	Alarm func(context.Context, pgx.Tx, Check) error
	// Storing reports whether a crawl is at work, which stores a file before it registers it.
	Storing func(context.Context) (bool, error)
}

// Pace is that of the rolling check. With a zero Interval there is none.
type Pace struct {
	// Interval is the time from the start of any check to that of the next rolling one.
	Interval       time.Duration
	BytesPerSecond int64
}

// Desk checks files.
type Desk struct {
	Config
	refill bool
}

// New makes the desk.
func New(c Config) *Desk { return &Desk{Config: c} }

type (
	rollingArgs struct{}
	orderedArgs struct{}
)

func (rollingArgs) Kind() string { return "fixity_rolling" }
func (orderedArgs) Kind() string { return "fixity_ordered" }

// AddWorkers works on the rolling check, and on one that somebody ordered.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddChore[rollingArgs](config, d.Pool, 10*time.Minute, d.Roll)
	postgres.AddChore[orderedArgs](config, d.Pool, time.Minute, func(ctx context.Context) error {
		return d.resume(ctx, false, func(Check) {})
	})
}

// Check is one pass over all files.
type Check struct {
	ID int64 `json:"id"`
	// Rolling is false for one that somebody ordered, which runs at full speed.
	Rolling    bool       `json:"rolling"`
	By         string     `json:"by"`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt *time.Time `json:"finished_at"`
	Files      int64      `json:"files"`
	Bytes      int64      `json:"bytes"`
	BytesLeft  int64      `json:"-"`
	// Repaired and Faults count the findings that it could mend, and the others.
	Repaired int64 `json:"repaired"`
	Faults   int64 `json:"faults"`
	// Trouble is why it cannot go on at present.
	Trouble string `json:"trouble,omitempty"`

	lastFileID int64
}

// Check finds one by its ID.
func (d *Desk) Check(ctx context.Context, id int64) (_ Check, err error) {
	defer fault.Wrap(&err, "find check %d", id)
	return postgres.One(loadChecks(ctx, d.Pool, []int64{id}))
}

// Checks lists them, the newest first.
func (d *Desk) Checks(ctx context.Context, after int64) (page postgres.Page[Check], err error) {
	defer fault.Wrap(&err, "list checks")
	rows, err := db.New(d.Pool).ListChecks(ctx, db.ListChecksParams{
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]Check, error) {
		return loadChecks(ctx, d.Pool, ids)
	})
}

// Current gives the checks under way and the last finished one, the newest first.
func (d *Desk) Current(ctx context.Context) (_ []Check, err error) {
	defer fault.Wrap(&err, "find the last checks")
	ids, err := db.New(d.Pool).CurrentChecks(ctx)
	if err != nil {
		return nil, err
	}
	return loadChecks(ctx, d.Pool, ids)
}

func loadChecks(ctx context.Context, tx db.DBTX, ids []int64) ([]Check, error) {
	rows, err := db.New(tx).ChecksByID(ctx, ids)
	return postgres.Map(rows, func(row db.ChecksByIDRow) Check {
		c := row.FixityCheck
		return Check{
			ID: c.ID, Rolling: c.Rolling, By: c.Actor, StartedAt: c.StartedAt, FinishedAt: c.FinishedAt,
			Files: c.Files, Bytes: c.Bytes, BytesLeft: row.BytesLeft,
			Repaired: row.Repaired, Faults: row.Faults, Trouble: c.Trouble, lastFileID: c.LastFileID,
		}
	}), err
}
