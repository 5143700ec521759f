package harvests

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Create defines a harvest. The list of seeds may be nil.
func (d *Desk) Create(
	ctx context.Context, by accounts.User, in Definition, list *SeedList,
) (id int64, err error) {
	defer fault.Wrap(&err, "create harvest %q", in.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return 0, err
	}
	p, err := d.apply(ctx, Harvest{Kind: in.Kind, Settings: crawl.DefaultSettings()}, in, list != nil)
	if err != nil {
		return 0, err
	}
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		p.ID, err = db.New(tx).InsertHarvest(ctx, db.InsertHarvestParams{
			Name: p.Name, Kind: string(p.Kind), AllAccepted: p.AllAccepted,
			Scope: string(p.Scope), Settings: settings,
		})
		if err == nil && list != nil {
			err = list.store(ctx, db.New(tx), p.ID)
		}
		if err != nil {
			return err
		}
		return d.storeChosen(ctx, tx, by, "harvest.create", nil, p)
	})
	return p.ID, nameTaken(err)
}

// Edit changes a definition. Runs that have started keep their own settings.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Definition) (err error) {
	defer fault.Wrap(&err, "edit harvest %d", id)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	old, err := d.planOf(ctx, id)
	if err != nil {
		return err
	}
	p, err := d.apply(ctx, old.Harvest, in, old.Listed > 0)
	if err != nil {
		return err
	}
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return err
	}
	return nameTaken(d.change(ctx, by, id, func(tx pgx.Tx, stored Harvest) error {
		if stored.Version != in.Version {
			return fault.ErrConflict
		}
		err := db.New(tx).UpdateHarvest(ctx, db.UpdateHarvestParams{
			ID: id, Name: p.Name, AllAccepted: p.AllAccepted,
			Scope: string(p.Scope), Settings: settings,
		})
		if err != nil {
			return err
		}
		return d.storeChosen(ctx, tx, by, "harvest.edit", old.fields(), p)
	}))
}

func (d *Desk) planOf(ctx context.Context, id int64) (p plan, err error) {
	if p.Harvest, err = d.Harvest(ctx, id); err != nil {
		return plan{}, err
	}
	p.chosen, err = d.resources.Resources(ctx, p.Chosen)
	return p, err
}

// storeChosen ends a save: it writes the chosen resources and the history.
func (d *Desk) storeChosen(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, old audit.Fields, p plan,
) error {
	if err := db.New(tx).DeleteChosen(ctx, p.ID); err != nil {
		return err
	}
	err := db.New(tx).InsertChosen(ctx, db.InsertChosenParams{
		HarvestID:   p.ID,
		ResourceIds: postgres.Map(p.chosen, func(r resources.Resource) int64 { return r.ID }),
	})
	if err != nil {
		return err
	}
	return audit.WriteEdit(ctx, tx, audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action,
		Subject: p.Object(), Name: p.Name, Changes: audit.Diff(old, p.fields()),
	})
}

func nameTaken(err error) error {
	if postgres.Violates(err, "harvests_name_key") {
		return fault.Field("name", "name_taken")
	}
	return err
}
