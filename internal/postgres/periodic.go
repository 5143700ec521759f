package postgres

import (
	"context"
	"time"

	"github.com/riverqueue/river"
)

// AddWorker has jobs with such arguments done by work, within the timeout.
func AddWorker[Args river.JobArgs](
	config *river.Config, timeout time.Duration, work func(context.Context, Args) error,
) {
	river.AddWorker(config.Workers, &worker[Args]{timeout: timeout, work: work})
}

type worker[Args river.JobArgs] struct {
	river.WorkerDefaults[Args]
	timeout time.Duration
	work    func(context.Context, Args) error
}

func (w *worker[Args]) Timeout(*river.Job[Args]) time.Duration { return w.timeout }

func (w *worker[Args]) Work(ctx context.Context, job *river.Job[Args]) error {
	return w.work(ctx, job.Args)
}

// AddPeriodic runs work when the workers start and then at each interval, for
// an hour at most. River forgets its schedule on a restart, so work must find
// what is due in the tables. A failed job is not retried, since the next will
// do its work.
func AddPeriodic[Args river.JobArgs](
	config *river.Config, interval time.Duration, work func(context.Context) error,
) {
	AddWorker(config, time.Hour, func(ctx context.Context, _ Args) error { return work(ctx) })
	config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(
		river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) {
			var args Args
			return args, &river.InsertOpts{MaxAttempts: 1}
		},
		&river.PeriodicJobOpts{RunOnStart: true},
	))
}
