package harvests

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Cancel ends a run and keeps what it has captured. Jobs at work learn of it
// when they next renew their lease.
func (d *Desk) Cancel(ctx context.Context, by accounts.User, runID int64) (err error) {
	defer fault.Wrap(&err, "cancel run %d", runID)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return d.changeRun(ctx, runID, func(tx pgx.Tx, state State) error {
		if state != Running {
			return nil
		}
		q := db.New(tx)
		if err := q.MarkCancelling(ctx, runID); err != nil {
			return err
		}
		closed, err := q.CloseIdleJobs(ctx, db.CloseIdleJobsParams{RunID: runID, Now: d.clock.Now()})
		if err != nil {
			return err
		}
		if err := d.note(ctx, tx, by.Actor(), "run.cancel", runID); err != nil {
			return err
		}
		return d.settle(ctx, tx, runID, closed, crawl.Cancelled)
	})
}

// changeRun runs do in a transaction that holds the run's lock, so that of two
// jobs that end together the second sees that it is the last.
func (d *Desk) changeRun(ctx context.Context, id int64, do func(pgx.Tx, State) error) error {
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		state, err := postgres.Found(db.New(tx).LockRun(ctx, id))
		if err != nil {
			return err
		}
		return do(tx, State(state))
	})
}

// settle gives the stop to each seed that these closed jobs left open, and ends
// the run if no job is left.
func (d *Desk) settle(
	ctx context.Context, tx pgx.Tx, runID int64, jobs []int32, stop crawl.Stop,
) error {
	q := db.New(tx)
	params := db.StopOpenResultsParams{RunID: runID, Jobs: jobs, Stop: string(stop)}
	err := q.StopOpenResults(ctx, params)
	if err != nil {
		return err
	}
	ended, err := q.EndRun(ctx, db.EndRunParams{ID: runID, Now: d.clock.Now()})
	if err != nil || ended == 0 {
		return err
	}
	return d.note(ctx, tx, audit.Actor{Name: audit.System}, "", runID)
}
