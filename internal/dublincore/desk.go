// Package dublincore is the cataloguing desk: the records of resources and
// collections, their subjects, and what readers and harvesters get of them.
package dublincore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Resources *resources.Desk
	Contracts *contracts.Desk
	Access    *access.Desk
	Archive   *archive.Archive
	// Say gives a text in a language, for statements of rights.
	Say func(lang, key string, args ...any) string
}

// Desk manages records.
type Desk struct {
	pool      postgres.Handle
	clock     calendar.Clock
	resources *resources.Desk
	contracts *contracts.Desk
	access    *access.Desk
	archive   *archive.Archive
	say       func(lang, key string, args ...any) string
	// lengthy marks work that may keep its transaction open for long.
	lengthy bool
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{
		pool: c.Pool, clock: c.Clock, resources: c.Resources, contracts: c.Contracts,
		access: c.Access, archive: c.Archive, say: c.Say,
	}
}

// in is the desk as a transaction sees it.
func (d *Desk) in(tx pgx.Tx) *Desk {
	inside := *d
	inside.pool, inside.access = tx, d.access.In(tx)
	return &inside
}

// atLength is the desk for an import or a bulk change. It leaves publications to
// the next settling: the rows that it held would make a takedown wait.
func (d *Desk) atLength() *Desk {
	slow := *d
	slow.lengthy = true
	return &slow
}

// transact runs do on the desk inside a transaction, if the user is a cataloguer.
func (d *Desk) transact(ctx context.Context, by accounts.User, do func(pgx.Tx) error) error {
	if err := by.May(accounts.Catalogue); err != nil {
		return err
	}
	return postgres.Briefly(ctx, d.pool, do)
}

type restampArgs struct{}

func (restampArgs) Kind() string { return "dublincore.restamp" }

// AddWorkers adds the hourly job that moves datestamps, which spares harvesters the wait.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddPeriodic[restampArgs](config, time.Hour, d.Restamp)
}
