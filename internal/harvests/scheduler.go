package harvests

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// StartDue starts the runs whose time has come, and the steps that are owed.
// However many were missed, one run stands for them all.
func (d *Desk) StartDue(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "start the harvests that are due")
	ids, err := db.New(d.pool).DueHarvests(ctx, d.clock.Now())
	for _, id := range ids {
		// One harvest's trouble holds up no other.
		err = errors.Join(err, d.startDue(ctx, id))
	}
	return err
}

// startDue decides under the harvest's lock, so two servers start one run.
func (d *Desk) startDue(ctx context.Context, id int64) error {
	return d.locked(ctx, id, func(tx pgx.Tx, h Harvest) error {
		run, err := d.underWay(ctx, tx, h)
		if err != nil || run.ID != 0 || h.NextAt == nil || h.NextAt.After(d.clock.Now()) {
			return err
		}
		if run, err = d.startWhole(ctx, tx, h, system, Scheduled); err == nil && run.ID == 0 {
			err = audit.Write(ctx, tx, d.entry(system, "harvest.skip", h, nil))
		}
		if err != nil {
			return err
		}
		return db.New(tx).SetNextAt(ctx, db.SetNextAtParams{ID: id, NextAt: h.Schedule.nextAt(d.clock)})
	})
}

// CaptureNewSeeds starts, for each scheduled harvest, a run of its seeds that were never harvested.
func (d *Desk) CaptureNewSeeds(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "capture new seeds")
	list, err := d.scheduled(ctx)
	for _, h := range list {
		// One that runs once takes its seeds on its day.
		repeats := h.Schedule.Every != Once || h.Frequency == Once
		if h.Kind != Domain && repeats && h.Schedule.covers(d.clock.Today()) {
			err = errors.Join(err, d.captureNewSeeds(ctx, h.ID))
		}
	}
	return err
}

func (d *Desk) captureNewSeeds(ctx context.Context, id int64) error {
	return d.locked(ctx, id, func(tx pgx.Tx, h Harvest) error {
		run, err := d.underWay(ctx, tx, h)
		if due := h.NextAt != nil && !h.NextAt.After(d.clock.Now()); err != nil || run.ID != 0 || due {
			return err
		}
		w, err := d.wanted(ctx, tx, h, true)
		if err != nil {
			return err
		}
		seeds, err := w.untried(ctx, postgres.Replan(tx))
		if err == nil && h.Preset.OnlyContracted {
			seeds, err = d.withContracts(ctx, seeds)
		}
		if err != nil {
			return err
		}
		return postgres.Done(
			d.freeze(ctx, tx, h, order{by: system, purpose: FirstCapture, seeds: seeds}),
		)
	})
}

func (d *Desk) scheduled(ctx context.Context) ([]Harvest, error) {
	ids, err := db.New(d.pool).ScheduledHarvests(ctx)
	if err != nil {
		return nil, err
	}
	return d.harvests(ctx, ids)
}
