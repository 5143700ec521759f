package harvests

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

const (
	// Crawls have their own queue, so that they never hold up a short job.
	crawlQueue = "crawl"
	// A job gives its worker back after a slice, so that others get their turn.
	slice          = 30 * time.Minute
	reviveInterval = 15 * time.Second
)

type crawlArgs struct{ jobID }

func (crawlArgs) Kind() string { return "harvests.crawl" }

type reviveArgs struct{}

func (reviveArgs) Kind() string { return "harvests.revive" }

// AddWorkers adds the crawl workers, and the job that finds lapsed leases.
func (d *Desk) AddWorkers(config *river.Config, crawls int) {
	config.Queues[crawlQueue] = river.QueueConfig{MaxWorkers: crawls}
	river.AddWorker(config.Workers, &crawlWorker{desk: d})
	postgres.AddPeriodic[reviveArgs](config, reviveInterval, d.Revive)
}

func (d *Desk) enqueue(ctx context.Context, tx pgx.Tx, jobs []jobID) error {
	if len(jobs) == 0 {
		return nil
	}
	opts := &river.InsertOpts{Queue: crawlQueue}
	_, err := d.queue.InsertManyTx(ctx, tx, postgres.Map(jobs, func(id jobID) river.InsertManyParams {
		return river.InsertManyParams{Args: crawlArgs{id}, InsertOpts: opts}
	}))
	return err
}

// Revive queues again each job whose worker has died.
func (d *Desk) Revive(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "revive jobs")
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		lapsed, err := db.New(tx).FreeLapsedJobs(ctx, d.clock.Now())
		if err != nil {
			return err
		}
		return d.enqueue(ctx, tx, postgres.Map(lapsed, toJobID))
	})
}

type crawlWorker struct {
	river.WorkerDefaults[crawlArgs]
	desk *Desk
}

// Timeout leaves a slice the time to store its files.
func (*crawlWorker) Timeout(*river.Job[crawlArgs]) time.Duration { return slice + 15*time.Minute }

// Work keeps its River job alive for as long as the crawl job is not done, even
// while a command holds the lease: that command may be interrupted. It never
// fails, since River would count the failures of days as if they were in a row.
func (w *crawlWorker) Work(ctx context.Context, job *river.Job[crawlArgs]) error {
	ctx, cancel := context.WithTimeout(ctx, slice)
	defer cancel()
	attempt, err := w.desk.work(ctx, job.Args.jobID)
	if err != nil && !errors.Is(err, context.Canceled) {
		w.desk.log.ErrorContext(ctx, "job broke down", "error", err)
	}
	if attempt.done {
		return nil
	}
	return river.JobSnooze(attempt.pause)
}
