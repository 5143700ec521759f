// Package accounts knows the staff: their roles, passwords and sessions.
package accounts

import (
	"context"
	"crypto/sha256"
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

// Tokens are random, so a fast hash hides them well enough.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

type sweepArgs struct{}

func (sweepArgs) Kind() string { return "accounts.sweep" }

// AddWorkers adds the hourly job that deletes what has expired.
func (d *Desk) AddWorkers(config *river.Config) {
	river.AddWorker(config.Workers, river.WorkFunc(
		func(ctx context.Context, _ *river.Job[sweepArgs]) error {
			return db.New(d.pool).Sweep(ctx, d.clock.Now())
		}))
	config.PeriodicJobs = append(config.PeriodicJobs, postgres.Every(time.Hour, sweepArgs{}))
}
