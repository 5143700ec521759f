// Package accounts knows the staff: their roles, passwords, sessions and tokens.
package accounts

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Desk manages accounts.
type Desk struct {
	pool   *pgxpool.Pool
	clock  clockwork.Clock
	hasher hasher
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock clockwork.Clock) *Desk {
	return &Desk{pool: pool, clock: clock, hasher: newHasher()}
}

type sweepArgs struct{}

func (sweepArgs) Kind() string { return "accounts.sweep" }

// AddWorkers adds the hourly job that deletes what has expired.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddPeriodic[sweepArgs](config, time.Hour, func(ctx context.Context) error {
		return db.New(d.pool).Sweep(ctx, d.clock.Now())
	})
}
