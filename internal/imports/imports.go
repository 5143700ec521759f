// Package imports takes a table through a desk's rules, in one transaction,
// and accounts for every row. For the pages it keeps a file from its preview
// to its report.
package imports

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Kind is one sort of thing that can be imported.
type Kind struct {
	Name    string
	Needs   accounts.Permission
	Columns []sheet.Column
	Start   func(context.Context, Job) (Reader, error)
	// Convert may be nil.
	Convert Converter
	// Rehearse is for a kind that stores in a dry run too.
	Rehearse Rehearsal
}

// Rehearsal calls run with a transaction that is dropped, and gives the effect
// that a preview shows, or nil.
type Rehearsal func(ctx context.Context, run func(pgx.Tx, Kind) error) (effect any, err error)

// Options say what an import does with its rows.
type Options struct {
	// Accept takes resources in without rating, and publishes records.
	Accept bool `json:"accept"`
	// Scheme is that of the subjects that name none.
	Scheme string `json:"-"`
	// DryRun reports what would happen, and stores nothing.
	DryRun bool         `json:"-"`
	Choice sheet.Choice `json:"choice"`
}

// Job is one import, as a Kind sees it.
type Job struct {
	Options
	Tx   pgx.Tx
	By   audit.Actor
	Seen *Seen
}

// Reader checks a batch of rows, and must not use the database: it works on
// the next batch while the last one is stored.
type Reader func([]Row) Store

// Store settles the outcome of its batch's rows and, unless in a dry run, stores the new ones.
type Store func(context.Context) error

// Config is what the desk works with.
type Config struct {
	Pool  *pgxpool.Pool
	Clock clockwork.Clock
	Queue *river.Client[pgx.Tx]
	Kinds []Kind
}

// Desk runs imports.
type Desk struct {
	pool  *pgxpool.Pool
	clock clockwork.Clock
	queue *river.Client[pgx.Tx]
	kinds []Kind
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{pool: c.Pool, clock: c.Clock, queue: c.Queue, kinds: c.Kinds}
}

// Kind finds a kind by name, if the user may import it.
func (d *Desk) Kind(by accounts.User, name string) (Kind, error) {
	kind, err := d.kind(name)
	if err != nil {
		return Kind{}, err
	}
	return kind, by.May(kind.Needs)
}

func (d *Desk) kind(name string) (Kind, error) {
	others := func(k Kind) bool { return k.Name != name }
	return postgres.One(slices.DeleteFunc(slices.Clone(d.kinds), others), nil)
}
