package qa

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
)

const (
	checkQueue = "checks"
	jobsAtOnce = 4
)

// checkArgs has some ended jobs of a run checked.
type checkArgs struct {
	RunID int64
	Jobs  []int32
}

func (checkArgs) Kind() string { return "check_results" }

// rejudgeArgs has each seed's latest result judged under new settings.
type rejudgeArgs struct{}

func (rejudgeArgs) Kind() string { return "rejudge_results" }

// sweepArgs takes up what failed, or was there before an upgrade.
type sweepArgs struct{}

func (sweepArgs) Kind() string { return "sweep_results" }

type replayArgs struct{}

func (replayArgs) Kind() string { return "replay_results" }

// AddWorkers registers the checks.
func (d *Desk) AddWorkers(config *river.Config) {
	config.Queues[checkQueue] = river.QueueConfig{MaxWorkers: 2}
	postgres.AddWorker(config, time.Hour, func(ctx context.Context, args checkArgs) error {
		return d.checkEach(ctx, postgres.Map(args.Jobs, func(job int32) db.JobsToCheck {
			return db.JobsToCheck{RunID: args.RunID, Job: job}
		}))
	})
	postgres.AddWorker(config, time.Hour, func(ctx context.Context, _ rejudgeArgs) error {
		return d.rejudge(ctx, 0)
	})
	postgres.AddChore[sweepArgs](config, d.c.Pool, 15*time.Minute, func(ctx context.Context) error {
		return d.checkJobs(ctx, 0)
	})
	postgres.AddChore[replayArgs](config, d.c.Pool, time.Minute, d.ReplayDue)
}

// Expect has the results of jobs checked once the transaction that ends them has committed.
func (d *Desk) Expect(ctx context.Context, tx pgx.Tx, runID int64, jobs []int32) error {
	if err := db.New(tx).ExpectJobs(ctx, db.ExpectJobsParams{RunID: runID, Jobs: jobs}); err != nil {
		return err
	}
	options := &river.InsertOpts{Queue: checkQueue, MaxAttempts: 1}
	return postgres.Done(d.c.Queue.InsertTx(ctx, tx, checkArgs{runID, jobs}, options))
}

// CheckRun checks what is left to check of a run and its later steps, or with 0 of all runs.
func (d *Desk) CheckRun(ctx context.Context, id int64) (err error) {
	defer fault.Wrap(&err, "check the results of run %d", id)
	if id == 0 {
		return d.checkJobs(ctx, 0)
	}
	for {
		run, err := d.c.Harvests.Run(ctx, id)
		if err == nil {
			err = d.checkJobs(ctx, id)
		}
		if id = run.NextID; err != nil || id == 0 {
			return err
		}
	}
}

// checkJobs takes those of a run, or with 0 of every run.
func (d *Desk) checkJobs(ctx context.Context, runID int64) error {
	jobs, err := d.queries().JobsToCheck(ctx, runID)
	if err != nil {
		return err
	}
	return d.checkEach(ctx, jobs)
}

// checkEach goes on past a job that fails, which stays for the next time.
func (d *Desk) checkEach(ctx context.Context, jobs []db.JobsToCheck) error {
	var group errgroup.Group
	group.SetLimit(jobsAtOnce)
	for _, job := range jobs {
		group.Go(func() error { return d.checkJob(ctx, job) })
	}
	return group.Wait()
}

func (d *Desk) checkJob(ctx context.Context, job db.JobsToCheck) (err error) {
	defer fault.Wrap(&err, "check job %d of run %d", job.Job, job.RunID)
	ids, err := d.queries().ResultsOfJob(ctx, db.ResultsOfJobParams(job))
	if err != nil {
		return err
	}
	results, err := d.c.Harvests.Results(ctx, ids)
	if err != nil {
		return err
	}
	readings, err := d.read(ctx, results)
	if err != nil {
		return err
	}
	return d.inTx(ctx, func(tx pgx.Tx) error {
		taken, err := db.New(tx).TakeJob(ctx, db.TakeJobParams(job))
		if err != nil || taken == 0 {
			return err
		}
		j, err := d.newJudge(ctx, tx)
		for _, r := range readings {
			if err == nil {
				err = j.take(ctx, r)
			}
		}
		if err != nil || !j.toReplay || d.c.Chromium == "" {
			return err
		}
		return postgres.Done(d.c.Queue.InsertTx(ctx, tx, replayArgs{}, postgres.ChoreOptions()))
	})
}

// rejudge is for the latest results of a resource, or with 0 of all.
func (d *Desk) rejudge(ctx context.Context, resourceID int64) error {
	ids, err := d.queries().OpenResults(ctx, resourceID)
	if err != nil {
		return err
	}
	return postgres.Each(ctx, ids, d.c.Harvests.Results, func(r harvests.Result) error {
		return d.inTx(ctx, func(tx pgx.Tx) error { return d.judgeAgain(ctx, tx, r) })
	})
}
