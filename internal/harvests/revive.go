package harvests

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// Revive queues again each job whose worker has died.
func (d *Desk) Revive(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "revive jobs")
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		lapsed, err := db.New(tx).FreeLapsedJobs(ctx, d.clock.Now())
		if err != nil {
			return err
		}
		priorities, err := d.cancelStranded(ctx, tx)
		if err != nil {
			return err
		}
		for _, job := range lapsed {
			priorities[jobID{job.RunID, job.Number}] = job.Priority
		}
		for id, priority := range priorities {
			if err := d.enqueue(ctx, tx, priority, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// A worker that dies, or loses the database, just before it claims a job or just after it
// releases one leaves no lease to lapse. River would take that job as running for over an hour.
const stranded = `attempted_at < now() - make_interval(secs => @patience)
	AND metadata -> 'cancel_attempted_at' IS NULL
	AND NOT EXISTS (
		SELECT FROM crawl_jobs j WHERE j.lease_until IS NOT NULL
			AND j.run_id = (args ->> 'run_id')::bigint AND j.number = (args ->> 'number')::integer
	)`

// cancelStranded gives the priority of each job that needs a new place in the queue.
func (d *Desk) cancelStranded(ctx context.Context, tx pgx.Tx) (map[jobID]int32, error) {
	found, err := d.queue.JobListTx(ctx, tx, river.NewJobListParams().
		Queues(crawlQueue).States(rivertype.JobStateRunning).
		Where(stranded, river.NamedArgs{"patience": leaseLife.Seconds()}))
	if err != nil {
		return nil, err
	}
	priorities := map[jobID]int32{}
	for _, job := range found.Jobs {
		var id jobID
		if err := json.Unmarshal(job.EncodedArgs, &id); err != nil {
			return nil, err
		}
		if _, err := d.queue.JobCancelTx(ctx, tx, job.ID); err != nil {
			return nil, err
		}
		priorities[id] = int32(job.Priority)
	}
	return priorities, nil
}
