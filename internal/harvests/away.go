package harvests

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Delete removes a harvest that has never run. One that has can only be put away, since its
// runs tell where captures came from.
func (d *Desk) Delete(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "delete harvest %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		if h.LastRunID != 0 {
			return fault.Field(fault.Whole, "harvest_has_run")
		}
		q := db.New(tx)
		return postgres.InTurn(
			func() error { return d.refuseIfNeeded(ctx, q, h) },
			func() error { return q.DeleteChosen(ctx, id) },
			func() error { return q.DeleteListedSeeds(ctx, id) },
			func() error { return q.DeleteHarvest(ctx, id) },
			func() error { return audit.Write(ctx, tx, d.entry(by.Actor(), "harvest.delete", h, nil)) },
		)
	})
}

// PutAway takes an idle harvest off the list and off its schedule.
func (d *Desk) PutAway(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "put harvest %d away", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		if h.PutAway {
			return nil
		}
		if err := d.refuseIfUnderWay(ctx, tx, h); err != nil {
			return err
		}
		q := db.New(tx)
		return postgres.InTurn(
			func() error { return d.refuseIfNeeded(ctx, q, h) },
			func() error { return q.SetPutAway(ctx, db.SetPutAwayParams{ID: id, PutAway: true}) },
			func() error { return audit.Write(ctx, tx, d.entry(by.Actor(), "harvest.put_away", h, nil)) },
		)
	})
}

// BringBack undoes PutAway. The runs that the harvest has missed are not owed.
func (d *Desk) BringBack(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "bring harvest %d back", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		row, err := d.row(h)
		if err != nil || !h.PutAway {
			return err
		}
		back := db.SetPutAwayParams{ID: id, NextAt: row.NextAt}
		if err := db.New(tx).SetPutAway(ctx, back); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "harvest.bring_back", h, nil))
	})
}

// refuseIfNeeded keeps resources' schedules from waiting for nothing.
func (d *Desk) refuseIfNeeded(ctx context.Context, q *db.Queries, h Harvest) error {
	if err := q.LockFrequencies(ctx); err != nil {
		return err
	}
	needed, err := q.FrequencyNeedsHarvest(ctx, db.FrequencyNeedsHarvestParams{
		ID: h.ID, Today: d.clock.Today(),
	})
	if needed {
		return fault.Field(fault.Whole, "harvest_needed")
	}
	return err
}

// ListPutAway is List for the harvests that are put away.
func (d *Desk) ListPutAway(
	ctx context.Context, after int64,
) (page postgres.Page[Harvest], err error) {
	defer fault.Wrap(&err, "list harvests that are put away")
	rows, err := db.New(d.pool).ListPutAway(ctx, db.ListPutAwayParams{
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.harvests)
}
