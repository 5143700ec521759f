package harvests

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// changeRun runs do in a transaction that holds the run's lock, so that of two
// jobs that end together the second sees that it is the last.
func (d *Desk) changeRun(
	ctx context.Context, id int64, do func(pgx.Tx, db.LockRunRow) error,
) error {
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		run, err := postgres.Found(db.New(tx).LockRun(ctx, id))
		if err != nil {
			return err
		}
		return do(tx, run)
	})
}

// stop ends a run early. Its jobs at work close themselves.
func (d *Desk) stop(ctx context.Context, tx pgx.Tx, runID int64, why crawl.Stop) error {
	q := db.New(tx)
	err := q.MarkCancelling(ctx, db.MarkCancellingParams{ID: runID, Stop: string(why)})
	if err != nil {
		return err
	}
	closed, err := q.CloseIdleJobs(ctx, db.CloseIdleJobsParams{RunID: runID, Now: d.clock.Now()})
	if err != nil {
		return err
	}
	return d.settle(ctx, tx, runID, closed, why)
}

// checkLimits stops the run once it has reached a limit of its own.
func (l *lease) checkLimits(ctx context.Context) error {
	if p := l.policy; p.RunDocuments == 0 && p.RunBytes == 0 && p.RunTime == 0 {
		return nil
	}
	run, err := l.Run(ctx, l.RunID)
	why := run.limitReached(l.clock.Now())
	if err != nil || why == "" {
		return err
	}
	return l.changeRun(ctx, l.RunID, func(tx pgx.Tx, run db.LockRunRow) error {
		if State(run.State) != Running {
			return nil
		}
		return l.stop(ctx, tx, l.RunID, why)
	})
}

func (r Run) limitReached(now time.Time) crawl.Stop {
	switch {
	case r.SeedsDone == r.Seeds:
		return ""
	case r.RunDocuments > 0 && r.Documents >= r.RunDocuments:
		return crawl.RunDocumentLimit
	case r.RunBytes > 0 && r.Bytes >= r.RunBytes:
		return crawl.RunByteLimit
	case r.RunTime > 0 && now.Sub(r.StartedAt) >= r.RunTime:
		return crawl.RunTimeLimit
	}
	return ""
}

// settle gives the stop to each seed that these closed jobs left open, and ends
// the run if no job is left.
func (d *Desk) settle(
	ctx context.Context, tx pgx.Tx, runID int64, jobs []int32, stop crawl.Stop,
) error {
	q := db.New(tx)
	err := postgres.InTurn(
		func() error {
			return q.StopOpenResults(ctx, db.StopOpenResultsParams{
				RunID: runID, Jobs: jobs, Stop: string(stop),
			})
		},
		func() error { return q.TallyJobs(ctx, db.TallyJobsParams{RunID: runID, Jobs: jobs}) },
		func() error {
			return q.DeleteJournals(ctx, db.DeleteJournalsParams{RunID: runID, Jobs: jobs})
		},
		func() error { return d.ended(ctx, tx, runID, jobs) },
	)
	if err != nil {
		return err
	}
	if ended, err := q.EndRun(ctx, db.EndRunParams{ID: runID, Now: d.clock.Now()}); ended == 0 {
		return err
	}
	return postgres.InTurn(
		func() error { return q.MarkAliases(ctx, runID) },
		func() error { return d.note(ctx, tx, system, "", runID) },
		func() error { return d.announceRun(ctx, tx, runID, "") },
	)
}
