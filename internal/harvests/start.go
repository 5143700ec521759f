package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// order is a run that is about to be frozen.
type order struct {
	by      audit.Actor
	purpose Purpose
	seeds   []seed
	step    int32
	follows int64
}

func errNoSeeds() error { return fault.Field(fault.Whole, "no_seeds") }

// Start freezes a harvest's seeds and settings into a run, and queues its
// jobs. While the harvest has an unfinished run, it gives that one instead.
func (d *Desk) Start(ctx context.Context, by accounts.User, id int64) (run Run, err error) {
	defer fault.Wrap(&err, "start harvest")
	err = d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		if run, err = d.underWay(ctx, tx, h); err != nil || run.ID != 0 {
			return err
		}
		if run, err = d.startWhole(ctx, tx, h, by.Actor(), Manual); err == nil && run.ID == 0 {
			return errNoSeeds()
		}
		return err
	})
	return run, err
}

// underWay gives the harvest's unfinished run, or starts the step that is owed.
// The run is zero if the harvest is free.
func (d *Desk) underWay(ctx context.Context, tx pgx.Tx, h Harvest) (Run, error) {
	if h.LastRunID == 0 {
		return Run{}, nil
	}
	last, err := d.runIn(ctx, tx, h.LastRunID)
	switch {
	case err != nil || !last.Over():
		return last, err
	case last.Continues:
		return d.startNextStep(ctx, tx, h, last)
	}
	return Run{}, nil
}

func (d *Desk) refuseIfUnderWay(ctx context.Context, tx pgx.Tx, h Harvest) error {
	run, err := d.underWay(ctx, tx, h)
	if err == nil && run.ID != 0 {
		return fault.Field(fault.Whole, "run_under_way")
	}
	return err
}

func (d *Desk) startWhole(
	ctx context.Context, tx pgx.Tx, h Harvest, by audit.Actor, why Purpose,
) (Run, error) {
	w, err := d.wanted(ctx, tx, h, false)
	if err != nil {
		return Run{}, err
	}
	return d.freeze(ctx, tx, h, order{
		by: by, purpose: why, seeds: w.seeds, step: int32(min(len(h.Steps), 1)),
	})
}

// startNextStep takes the seeds that reached the last step's limit, apart from aliases.
func (d *Desk) startNextStep(ctx context.Context, tx pgx.Tx, h Harvest, last Run) (Run, error) {
	seeds, err := seedsOfRun(ctx, tx, last.ID, crawl.DocumentLimit)
	if err := cmp.Or(err, db.New(tx).EndSteps(ctx, last.ID)); err != nil {
		return Run{}, err
	}
	next := h.policyOfStep(last.Step + 1)
	seeds = slices.DeleteFunc(seeds, func(s seed) bool {
		u, _ := weburl.Parse(s.URL)
		return next.For(u).MaxDocuments <= last.For(u).MaxDocuments
	})
	return d.freeze(ctx, tx, h, order{system, NextStep, seeds, last.Step + 1, last.ID})
}

// RetriedStops are those of the seeds that another try may mend.
func RetriedStops() []crawl.Stop {
	return []crawl.Stop{crawl.Unreachable, crawl.SeedError, crawl.Truncated, crawl.Failed}
}

// RetryFailed starts a run of only those seeds that failed in another, with today's settings.
func (d *Desk) RetryFailed(ctx context.Context, by accounts.User, failed Run) (run Run, err error) {
	defer fault.Wrap(&err, "retry run %d", failed.ID)
	err = d.change(ctx, by, failed.HarvestID, func(tx pgx.Tx, h Harvest) error {
		if err := d.refuseIfUnderWay(ctx, tx, h); err != nil {
			return err
		}
		seeds, err := seedsOfRun(ctx, tx, failed.ID, RetriedStops()...)
		if err != nil || len(seeds) == 0 {
			return cmp.Or(err, errNoSeeds())
		}
		run, err = d.freeze(ctx, tx, h, order{by.Actor(), Retry, seeds, failed.Step, failed.ID})
		return err
	})
	return run, err
}

// freeze gives the zero Run for an order without seeds.
func (d *Desk) freeze(ctx context.Context, tx pgx.Tx, h Harvest, o order) (run Run, err error) {
	if len(o.seeds) == 0 {
		return run, nil
	}
	q, policy := db.New(tx), h.policyOfStep(o.step)
	// A plan made while the results were few would read them all for each seed.
	p, err := split(ctx, postgres.Replan(tx), h.Kind, o.seeds, policy.MaxDocuments)
	if err != nil {
		return run, err
	}
	settings, err := json.Marshal(policy)
	if err != nil {
		return run, err
	}
	id, err := q.InsertRun(ctx, db.InsertRunParams{
		HarvestID: h.ID, Settings: settings, StartedAt: d.clock.Now(), Purpose: string(o.purpose),
		Step: o.step, Continues: o.step >= 1 && int(o.step) <= len(h.Steps),
		Priority: h.priority(), FollowsID: postgres.Nullable(o.follows),
	})
	if err != nil {
		return run, err
	}
	jobs, err := p.store(ctx, q, id)
	if err != nil {
		return run, err
	}
	if o.purpose == Recording {
		err = d.enqueueLater(ctx, tx, jobs[0])
	} else {
		err = d.enqueue(ctx, tx, h.priority(), jobs...)
	}
	if err := cmp.Or(err, d.note(ctx, tx, o.by, "run.start", id)); err != nil {
		return run, err
	}
	return d.runIn(ctx, tx, id)
}
