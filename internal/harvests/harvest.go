package harvests

import (
	"context"
	"encoding/json"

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

// Harvest says which seeds to crawl, and how.
type Harvest struct {
	ID   int64
	Name string
	Kind Kind
	// AllAccepted takes every resource that is accepted when a run starts.
	AllAccepted bool
	// Chosen are the IDs of resources, each taken while it is accepted.
	Chosen []int64
	// Listed counts the seeds that came from a file.
	Listed int64
	// Scope replaces the scope of the resources' seeds, unless it is empty.
	Scope     weburl.ScopeKind
	Settings  crawl.Settings
	LastRunID int64
	Version   int64
}

// Object names the harvest in the history.
func (h Harvest) Object() audit.Object { return audit.Object{Kind: audit.Harvest, ID: h.ID} }

// Harvest finds a harvest by ID.
func (d *Desk) Harvest(ctx context.Context, id int64) (_ Harvest, err error) {
	defer fault.Wrap(&err, "find harvest %d", id)
	return postgres.One(loadHarvests(ctx, d.pool, []int64{id}))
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

// List gives a page of harvests by name. With a resource's ID, it gives those
// that take the resource while it is accepted.
func (d *Desk) List(
	ctx context.Context, resourceID, after int64,
) (page postgres.Page[Harvest], err error) {
	defer fault.Wrap(&err, "list harvests")
	rows, err := db.New(d.pool).ListHarvests(ctx, db.ListHarvestsParams{
		ResourceID: resourceID, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]Harvest, error) {
		return loadHarvests(ctx, d.pool, ids)
	})
}

// Waiting lists the accepted resources that no run has taken yet.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources never harvested")
	params := db.ListUnharvestedParams{
		Today:   d.clock.Today(),
		After:   after,
		MaxRows: postgres.PageLimit,
	}
	rows, err := db.New(d.pool).ListUnharvested(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

func loadHarvests(ctx context.Context, tx db.DBTX, ids []int64) ([]Harvest, error) {
	rows, err := db.New(tx).HarvestsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.HarvestsByIDRow) (Harvest, error) {
		h := Harvest{
			ID: row.Harvest.ID, Name: row.Harvest.Name, Kind: Kind(row.Harvest.Kind),
			AllAccepted: row.Harvest.AllAccepted, Chosen: row.Chosen, Listed: row.Listed,
			Scope:     weburl.ScopeKind(row.Harvest.Scope),
			LastRunID: row.LastRunID, Version: row.Harvest.Version,
		}
		err := json.Unmarshal(row.Harvest.Settings, &h.Settings)
		return h, err
	})
}
