// Package jobs shows the operator what is in River's queue, and tries failed jobs again.
package jobs

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/redact"
)

// Config is what the desk works with.
type Config struct {
	Pool    *pgxpool.Pool
	Clock   clockwork.Clock
	Queue   *river.Client[pgx.Tx]
	Secrets redact.Filter
}

// Desk lists and retries jobs.
type Desk struct{ c Config }

// New makes the desk.
func New(c Config) *Desk { return &Desk{c} }

// Object names the queue in the history, which outlives each job.
func Object() audit.Object { return audit.Object{Kind: audit.Jobs, ID: 1} }

// Count is how many jobs of a kind are in a state.
type Count struct {
	Kind  string
	State State
	Jobs  int64
}

// Counts adds up the queue, in order of kind.
func (d *Desk) Counts(ctx context.Context) (_ []Count, err error) {
	defer fault.Wrap(&err, "count jobs")
	// River makes its tables itself, so sqlc does not know them.
	const query = `SELECT kind, state::text, count(*) FROM river_job
		GROUP BY kind, state ORDER BY kind`
	rows, err := d.c.Pool.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	counts, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Count])
	for i, count := range counts {
		counts[i].State = stateOf(string(count.State))
	}
	return counts, err
}
