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

// steer changes a run for a user. Jobs at work learn of it when they next renew their lease.
func (d *Desk) steer(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, db.LockRunRow) error,
) error {
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return d.changeRun(ctx, id, do)
}

// Cancel ends a run, and its later steps. What it has captured is kept.
func (d *Desk) Cancel(ctx context.Context, by accounts.User, runID int64) (err error) {
	defer fault.Wrap(&err, "cancel run %d", runID)
	return d.steer(ctx, by, runID, func(tx pgx.Tx, run db.LockRunRow) error {
		if State(run.State) != Running {
			return nil
		}
		if err := d.note(ctx, tx, by.Actor(), "run.cancel", runID); err != nil {
			return err
		}
		return d.stop(ctx, tx, runID, crawl.Cancelled)
	})
}

// Pause has each job store what it has, and give its worker back.
func (d *Desk) Pause(ctx context.Context, by accounts.User, runID int64) (err error) {
	defer fault.Wrap(&err, "pause run %d", runID)
	return d.steer(ctx, by, runID, func(tx pgx.Tx, _ db.LockRunRow) error {
		if changed, err := db.New(tx).SetPaused(ctx, db.SetPausedParams{
			ID: runID, Paused: true,
		}); changed == 0 {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "run.pause", runID)
	})
}

// Resume has a paused run go on from where it was.
func (d *Desk) Resume(ctx context.Context, by accounts.User, runID int64) (err error) {
	defer fault.Wrap(&err, "resume run %d", runID)
	return d.steer(ctx, by, runID, func(tx pgx.Tx, run db.LockRunRow) error {
		if changed, err := db.New(tx).SetPaused(ctx, db.SetPausedParams{ID: runID}); changed == 0 {
			return err
		}
		jobs, err := db.New(tx).OpenJobs(ctx, runID)
		if err != nil {
			return err
		}
		if err := d.enqueue(ctx, tx, run.Priority, postgres.Map(jobs, toJobID)...); err != nil {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "run.resume", runID)
	})
}

// Exclusion is the form that adds a rule to a run.
type Exclusion struct {
	Rule string `form:"rule" validate:"required,line,max=2000"`
}

// Exclude keeps the rest of a run, and its later steps, from what a rule covers.
func (d *Desk) Exclude(
	ctx context.Context, by accounts.User, runID int64, in Exclusion,
) (err error) {
	defer fault.Wrap(&err, "add an exclusion to run %d", runID)
	problems := fault.Check(in)
	if _, err := crawl.ParseRules([]string{in.Rule}); err != nil {
		problems.Add("rule", "rule", in.Rule)
	}
	return d.steer(ctx, by, runID, func(tx pgx.Tx, run db.LockRunRow) error {
		if State(run.State) != Running {
			problems.Add("rule", "run_over")
		}
		if err := problems.Err(); err != nil {
			return err
		}
		if added, err := db.New(tx).AddExclusion(ctx, db.AddExclusionParams{
			ID: runID, Rule: in.Rule,
		}); added == 0 {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "run.exclude", runID, audit.Change{
			Field: "rule", To: in.Rule,
		})
	})
}
