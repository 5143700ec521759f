package harvests

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Create defines a harvest. The list of seeds may be nil.
func (d *Desk) Create(
	ctx context.Context, by accounts.User, in Definition, list *SeedList,
) (id int64, err error) {
	defer fault.Wrap(&err, "create harvest %q", in.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return 0, err
	}
	h, err := d.apply(ctx, by, Harvest{}, in)
	if err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if id, err = d.insert(ctx, tx, by.Actor(), h); err != nil || list == nil {
			return err
		}
		return list.store(ctx, db.New(tx), id, h.Kind)
	})
	return id, nameTaken(err)
}

func (d *Desk) insert(ctx context.Context, tx pgx.Tx, by audit.Actor, h defined) (int64, error) {
	x, err := d.row(h.Harvest)
	if err != nil {
		return 0, err
	}
	h.ID, err = db.New(tx).InsertHarvest(ctx, db.InsertHarvestParams{
		Name: x.Name, Kind: string(h.Kind), AllAccepted: x.AllAccepted, Scope: x.Scope,
		Settings: x.Settings,
		PresetID: x.PresetID, Frequency: x.Frequency, ViewID: x.ViewID, CollectionID: x.CollectionID,
		Urgent: x.Urgent, Steps: x.Steps, Notify: x.Notify,
		Every: x.Every, StartsOn: x.StartsOn, EndsOn: x.EndsOn, Minute: x.Minute, NextAt: x.NextAt,
	})
	if err != nil {
		return 0, err
	}
	return h.ID, d.storeChosen(ctx, tx, by, "harvest.create", nil, h)
}

func (d *Desk) row(h Harvest) (db.UpdateHarvestParams, error) {
	limits, err := json.Marshal(h.Limits)
	row := db.UpdateHarvestParams{
		ID: h.ID, Name: h.Name, AllAccepted: h.AllAccepted, Scope: string(h.Scope), Settings: limits,
		PresetID: h.Preset.ID, Frequency: string(h.Frequency),
		ViewID: postgres.Nullable(h.ViewID), CollectionID: postgres.Nullable(h.CollectionID),
		Urgent: h.Urgent, Steps: h.Steps, Notify: h.Notify,
		Every: string(h.Schedule.Every), Minute: int32(h.Schedule.Minute),
		StartsOn: postgres.Nullable(h.Schedule.From), EndsOn: postgres.Nullable(h.Schedule.Until),
	}
	if h.Frequency != Once {
		row.NextAt = h.Schedule.nextAt(d.clock)
	}
	return row, err
}

// Edit changes a definition. Runs that have started keep their own settings.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Definition) (err error) {
	defer fault.Wrap(&err, "edit harvest %d", id)
	old, err := d.defined(ctx, id)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return err
	}
	h, err := d.apply(ctx, by, old.Harvest, in)
	if err != nil {
		return err
	}
	return nameTaken(d.locked(ctx, id, func(tx pgx.Tx, stored Harvest) error {
		row, err := d.row(h.Harvest)
		if err != nil || stored.Version != in.Version {
			return cmp.Or(err, fault.ErrConflict)
		}
		if stored.Schedule == h.Schedule && stored.Frequency == h.Frequency {
			row.NextAt = stored.NextAt // A run that is owed stays so.
		}
		if err := db.New(tx).UpdateHarvest(ctx, row); err != nil {
			return err
		}
		return d.storeChosen(ctx, tx, by.Actor(), "harvest.edit", old.fields(), h)
	}))
}

func (d *Desk) defined(ctx context.Context, id int64) (h defined, err error) {
	if h.Harvest, err = d.Harvest(ctx, id); err != nil {
		return h, err
	}
	tree, err := d.resources.Tree(ctx)
	if h.collection = tree.Branch(h.CollectionID).Name("cs"); err == nil {
		h.chosen, err = d.resources.Resources(ctx, h.Chosen)
	}
	return h, err
}

// storeChosen ends a save: it writes the chosen resources and the history.
func (d *Desk) storeChosen(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, old audit.Fields, h defined,
) error {
	q := db.New(tx)
	return postgres.InTurn(
		func() error { return q.DeleteChosen(ctx, h.ID) },
		func() error {
			return q.InsertChosen(ctx, db.InsertChosenParams{HarvestID: h.ID, ResourceIds: h.Chosen})
		},
		func() error {
			return audit.WriteEdit(ctx, tx, d.entry(by, action, h.Harvest, audit.Diff(old, h.fields())))
		},
	)
}

func nameTaken(err error) error {
	if postgres.Violates(err, "harvests_name_key") || postgres.Violates(err, "presets_name_key") {
		return fault.Field("name", "name_taken")
	}
	return err
}
