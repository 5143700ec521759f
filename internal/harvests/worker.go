package harvests

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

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

type scheduleArgs struct{}

func (scheduleArgs) Kind() string { return "harvests.schedule" }

type newSeedsArgs struct{}

func (newSeedsArgs) Kind() string { return "harvests.new-seeds" }

// AddWorkers adds the crawl workers, the jobs that start runs and find lapsed leases, and webhooks.
func (d *Desk) AddWorkers(config *river.Config, crawls int) {
	config.Queues[crawlQueue] = river.QueueConfig{MaxWorkers: crawls}
	river.AddWorker(config.Workers, &crawlWorker{desk: d})
	postgres.AddPeriodic[reviveArgs](config, reviveInterval, d.Revive)
	postgres.AddPeriodic[scheduleArgs](config, reviveInterval, d.StartDue)
	postgres.AddPeriodic[newSeedsArgs](config, 5*time.Minute, d.CaptureNewSeeds)
	postgres.AddWorker(config, time.Minute, d.callWebhook)
	postgres.AddWorker(config, 10*time.Minute, d.takeThumbnails)
}

func (d *Desk) enqueue(ctx context.Context, tx pgx.Tx, priority int32, jobs ...jobID) error {
	if len(jobs) == 0 {
		return nil
	}
	opts := &river.InsertOpts{Queue: crawlQueue, Priority: int(priority)}
	_, err := d.queue.InsertManyTx(ctx, tx, postgres.Map(jobs, func(id jobID) river.InsertManyParams {
		return river.InsertManyParams{Args: crawlArgs{id}, InsertOpts: opts}
	}))
	return err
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
	attempt, err := w.desk.work(ctx, job.Args.jobID, true)
	if err != nil && !errors.Is(err, context.Canceled) {
		w.desk.log.ErrorContext(ctx, "job broke down", "error", err)
	}
	if attempt.done {
		return nil
	}
	return river.JobSnooze(attempt.pause)
}

// enqueueLater leaves a recording to its person. A worker ends it only if their server has died.
func (d *Desk) enqueueLater(ctx context.Context, tx pgx.Tx, id jobID) error {
	// The queue goes by the real clock.
	opts := &river.InsertOpts{Queue: crawlQueue, ScheduledAt: time.Now().Add(leaseLife)}
	return postgres.Done(d.queue.InsertTx(ctx, tx, crawlArgs{id}, opts))
}
