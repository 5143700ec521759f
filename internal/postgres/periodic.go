package postgres

import (
	"time"

	"github.com/riverqueue/river"
)

// Every queues a job when the workers start and then at each interval. River
// forgets its schedule on a restart, so such a job must find what is due in
// the tables. A failed one is not retried, since the next will do its work.
func Every(interval time.Duration, args river.JobArgs) *river.PeriodicJob {
	return river.NewPeriodicJob(
		river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) {
			return args, &river.InsertOpts{MaxAttempts: 1}
		},
		&river.PeriodicJobOpts{RunOnStart: true},
	)
}
