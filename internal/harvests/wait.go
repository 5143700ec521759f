package harvests

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

const (
	pollInterval = 250 * time.Millisecond
	// A worker that listens takes a new job well within this time.
	patience = time.Second
	ownJobs  = 4
)

// Wait returns when the run and its later steps are over, and shows its progress until then. Jobs
// of this run that no worker takes, it does itself; other runs it leaves alone.
func (d *Desk) Wait(ctx context.Context, runID int64, progress func(Run)) (run Run, err error) {
	defer fault.Wrap(&err, "wait for run %d", runID)
	own, ctx := errgroup.WithContext(ctx)
	own.SetLimit(ownJobs + 1)
	own.Go(func() error {
		start := d.clock.Now()
		for {
			if run, err = d.latestStep(ctx, cmp.Or(run.ID, runID)); err != nil || run.Over() {
				return err
			}
			progress(run)
			if d.clock.Since(start) >= patience {
				if err := d.takeIdleJobs(ctx, own, run.ID); err != nil {
					return err
				}
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-d.clock.After(pollInterval):
			}
		}
	})
	err = own.Wait()
	return run, err
}

// latestStep starts the next step itself, if that is due.
func (d *Desk) latestStep(ctx context.Context, id int64) (Run, error) {
	run, err := d.Run(ctx, id)
	switch {
	case err != nil:
		return run, err
	case run.NextID != 0:
		return d.latestStep(ctx, run.NextID)
	case run.Over() && run.Continues:
		if err := d.startDue(ctx, run.HarvestID); err != nil {
			return run, err
		}
		return d.latestStep(ctx, id)
	}
	return run, nil
}

func (d *Desk) takeIdleJobs(ctx context.Context, own *errgroup.Group, runID int64) error {
	params := db.IdleJobsParams{RunID: runID, Now: d.clock.Now(), MaxRows: ownJobs}
	idle, err := db.New(d.pool).IdleJobs(ctx, params)
	for _, job := range idle {
		own.TryGo(func() error {
			_, err := d.work(ctx, toJobID(job), false)
			return err
		})
	}
	return err
}
