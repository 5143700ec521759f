package harvests

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

const sitesPerJob = 25

// Start freezes a harvest's seeds and settings into a run, and queues its
// jobs. While the harvest has an unfinished run, it gives that one instead.
func (d *Desk) Start(ctx context.Context, by accounts.User, id int64) (run Run, err error) {
	defer fault.Wrap(&err, "start harvest")
	err = d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		if h.LastRunID != 0 {
			run, err = postgres.One(d.loadRuns(ctx, tx, []int64{h.LastRunID}))
			if err != nil || !run.Over() {
				return err
			}
		}
		runID, err := d.freeze(ctx, tx, h)
		if err != nil {
			return err
		}
		if run, err = postgres.One(d.loadRuns(ctx, tx, []int64{runID})); err != nil {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "run.start", runID)
	})
	return run, err
}

func (d *Desk) freeze(ctx context.Context, tx pgx.Tx, h Harvest) (runID int64, err error) {
	q := db.New(tx)
	runID, err = q.InsertRun(ctx, db.InsertRunParams{HarvestID: h.ID, StartedAt: d.clock.Now()})
	if err != nil {
		return 0, err
	}
	seeds, err := q.FreezeSeeds(ctx, db.FreezeSeedsParams{
		HarvestID: h.ID, RunID: runID, SitesPerJob: sitesPerJob, Today: d.clock.Today(),
	})
	if err != nil {
		return 0, err
	}
	if seeds == 0 {
		return 0, fault.Field(fault.Whole, "no_seeds")
	}
	if err := q.SealRun(ctx, runID); err != nil {
		return 0, err
	}
	jobs, err := q.InsertJobs(ctx, runID)
	if err != nil {
		return 0, err
	}
	return runID, d.enqueue(ctx, tx, postgres.Map(jobs, toJobID))
}
