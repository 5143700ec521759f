package harvests

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Kind is what a harvest is for.
type Kind string

// The kinds of harvest.
const (
	Selective Kind = "selective"
	Thematic  Kind = "thematic"
	Domain    Kind = "domain"
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Selective, Thematic, Domain} }

// Harvest says which seeds to crawl, how, and when.
type Harvest struct {
	ID   int64
	Name string
	Kind Kind

	// AllAccepted takes every resource that is accepted when a run starts.
	AllAccepted bool
	// Chosen are the IDs of resources, each taken while it is accepted.
	Chosen []int64
	// Frequency takes the resources that have it on the day of a run.
	Frequency            Frequency
	ViewID, CollectionID int64
	View                 string
	// Listed counts the seeds that came from a file.
	Listed int64
	// Scope replaces the scope of the resources' seeds, unless it is empty.
	Scope weburl.ScopeKind

	Preset Preset
	// Limits are where it departs from its preset.
	Limits crawl.Limits
	// Steps are the limits of documents that come before the full one.
	Steps  []int64
	Urgent bool
	// Notify are e-mail addresses, as typed.
	Notify string

	Schedule Schedule
	// NextAt lies in the past while a run is owed.
	NextAt    *time.Time
	LastRunID int64
	// PutAway keeps it off the list, and off its schedule.
	PutAway bool
	Version int64
}

// Object names the harvest in the history.
func (h Harvest) Object() audit.Object { return audit.Object{Kind: audit.Harvest, ID: h.ID} }

// Policy is the preset's, under the harvest's own limits.
func (h Harvest) Policy() Policy {
	p := h.Preset.Policy
	p.Settings = p.With(h.Limits)
	return p
}

// priority is River's: 1 goes first.
func (h Harvest) priority() int32 {
	switch {
	case h.Kind == Domain:
		return 3
	case h.Urgent:
		return 1
	}
	return 2
}

func (d *Desk) entry(by audit.Actor, action string, h Harvest, changes []audit.Change) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action, Subject: h.Object(), Name: h.Name, Changes: changes,
	}
}

// Harvest finds a harvest by ID.
func (d *Desk) Harvest(ctx context.Context, id int64) (_ Harvest, err error) {
	defer fault.Wrap(&err, "find harvest %d", id)
	return postgres.One(d.harvests(ctx, []int64{id}))
}

// Named finds a harvest by its name, in any letter case.
func (d *Desk) Named(ctx context.Context, name string) (_ Harvest, err error) {
	defer fault.Wrap(&err, "find harvest %q", name)
	id, err := postgres.Found(db.New(d.pool).HarvestNamed(ctx, name))
	if err != nil {
		return Harvest{}, err
	}
	return d.Harvest(ctx, id)
}

// List gives a page of harvests by name.
func (d *Desk) List(ctx context.Context, after int64) (page postgres.Page[Harvest], err error) {
	defer fault.Wrap(&err, "list harvests")
	rows, err := db.New(d.pool).ListHarvests(ctx, db.ListHarvestsParams{
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.harvests)
}

// Waiting lists the accepted resources that no run has taken yet.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources never harvested")
	return d.resources.Shortlisted(ctx, resources.ToHarvest, after)
}

func (d *Desk) harvests(ctx context.Context, ids []int64) ([]Harvest, error) {
	return loadHarvests(ctx, d.pool, ids)
}

func loadHarvests(ctx context.Context, tx db.DBTX, ids []int64) ([]Harvest, error) {
	rows, err := db.New(tx).HarvestsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.HarvestsByIDRow) (Harvest, error) {
		x := row.Harvest
		h := Harvest{
			ID: x.ID, Name: x.Name, Kind: Kind(x.Kind), AllAccepted: x.AllAccepted, Chosen: row.Chosen,
			Frequency: Frequency(x.Frequency), ViewID: postgres.Value(x.ViewID), View: row.ViewName,
			CollectionID: postgres.Value(x.CollectionID), Listed: x.Listed,
			Scope:  weburl.ScopeKind(x.Scope),
			Preset: Preset{ID: x.PresetID, Name: row.Preset}, Steps: x.Steps, Urgent: x.Urgent,
			Notify: x.Notify,
			Schedule: Schedule{
				Frequency(x.Every), postgres.Value(x.StartsOn), postgres.Value(x.EndsOn), int(x.Minute),
			},
			NextAt: x.NextAt, LastRunID: row.LastRunID, PutAway: x.PutAway, Version: x.Version,
		}
		err := errors.Join(
			json.Unmarshal(x.Settings, &h.Limits), json.Unmarshal(row.Policy, &h.Preset.Policy),
		)
		return h, err
	})
}
