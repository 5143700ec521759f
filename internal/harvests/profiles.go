package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// ForBrowsing is what that desk needs from this one.
func (d *Desk) ForBrowsing() browsing.Above {
	return browsing.Above{
		Settings: func(ctx context.Context) (crawl.Settings, error) {
			s, err := d.Settings(ctx)
			return s.bind(crawl.DefaultSettings()), err
		},
		Expired: func(ctx context.Context, tx pgx.Tx, p browsing.Profile) error {
			about := &profileEvent{p.ID, p.Name, p.State}
			return d.announce(ctx, tx, Event{Name: "profile.expired", Profile: about}, p.KeeperEmail)
		},
		Renamed: func(ctx context.Context, tx pgx.Tx, p browsing.Profile) error {
			return db.New(tx).RenameProfile(ctx, db.RenameProfileParams{ID: p.ID, Name: p.Name})
		},
		Release: func(ctx context.Context, tx pgx.Tx, p browsing.Profile) error {
			if used, err := db.New(tx).ProfileIsUsed(ctx, p.ID); !used {
				return err
			}
			return fault.ErrInUse
		},
	}
}

type profileEvent struct {
	ID    int64          `json:"id"`
	Name  string         `json:"name"`
	State browsing.State `json:"state"`
}

// nameProfile gives a policy its profile's name, and reports whether its engine can use that.
func (d *Desk) nameProfile(ctx context.Context, p *Policy) (suits bool, _ error) {
	if p.ProfileID == 0 {
		return true, nil
	}
	profile, err := d.browsing.Profile(ctx, p.ProfileID)
	if errors.Is(err, fault.ErrNotFound) {
		return false, nil
	}
	p.Profile = profile.Name
	return profile.Suits(p.Engine), err
}

// equip gives a job the behaviours of its sites, and its profile if that passes its check.
func (d *Desk) equip(ctx context.Context, job *crawl.Job, p Policy) (err error) {
	if job.Settings.Engine.RunsScripts() {
		if job.Behaviours, err = d.browsing.BehavioursFor(ctx, job.Seeds); err != nil {
			return err
		}
	}
	if p.ProfileID == 0 {
		return nil
	}
	if suits, err := d.nameProfile(ctx, &p); !suits {
		return cmp.Or(err, fmt.Errorf("the engine %s cannot use the profile", p.Engine))
	}
	job.Profile, err = d.browsing.ProfileFor(ctx, p.ProfileID, job.Seeds)
	return err
}
