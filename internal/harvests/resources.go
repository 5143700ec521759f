package harvests

import (
	"cmp"
	"context"
	"math"
	"net/url"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// ResourcePlan says which resources the harvests take.
func (d *Desk) ResourcePlan(ctx context.Context) (p resources.Plan, err error) {
	defer fault.Wrap(&err, "find resources in harvests")
	list, names, err := d.ofResources(ctx, 0)
	if err != nil {
		return p, err
	}
	for _, h := range list {
		viewed, err := d.inView(ctx, h, 0, math.MaxInt32)
		if err != nil {
			return p, err
		}
		p.Found, p.Named = append(p.Found, viewed...), append(p.Named, names[h.ID]...)
		p.Collections = append(p.Collections, h.CollectionID)
		p.Frequencies = append(p.Frequencies, string(h.Frequency))
		p.AllAccepted = p.AllAccepted || h.AllAccepted
	}
	return p, nil
}

// Taking lists the harvests that take a resource, by name.
func (d *Desk) Taking(ctx context.Context, resourceID int64) (taking []Harvest, err error) {
	defer fault.Wrap(&err, "find the harvests of resource %d", resourceID)
	list, names, err := d.ofResources(ctx, resourceID)
	if err != nil || len(list) == 0 {
		return nil, err
	}
	r, err := d.resources.Resource(ctx, resourceID)
	if err != nil {
		return nil, err
	}
	rhythms, err := d.RhythmsOf(ctx, r.ID)
	holders, failure := d.resources.Holders(ctx, r)
	for _, h := range list {
		viewed, trouble := d.inView(ctx, h, r.ID, 1)
		err = cmp.Or(err, failure, trouble)
		scheduled := slices.ContainsFunc(rhythms, func(y Rhythm) bool {
			return y.Frequency == h.Frequency && (y.Until == nil || !y.Until.Before(d.clock.Today()))
		})
		asked := scheduled || h.AllAccepted || len(names[h.ID]) > 0
		if asked && r.Selection == resources.Accepted || len(viewed) > 0 ||
			slices.Contains(holders, h.CollectionID) {
			taking = append(taking, h)
		}
	}
	return taking, err
}

// ofResources gives all harvests but those of a domain, and the resources that each names. Given
// only one, it leaves out the others.
func (d *Desk) ofResources(ctx context.Context, only int64) ([]Harvest, map[int64][]int64, error) {
	q := db.New(postgres.Replan(d.pool))
	ids, err := q.HarvestsOfResources(ctx)
	if err != nil {
		return nil, nil, err
	}
	rows, err := q.NamedResources(ctx, db.NamedResourcesParams{Ids: ids, OnlyID: only})
	names := map[int64][]int64{}
	for _, row := range rows {
		names[row.HarvestID] = append(names[row.HarvestID], row.ResourceID)
	}
	list, failure := d.harvests(ctx, ids)
	return list, names, cmp.Or(err, failure)
}

// inView gives the resources that a harvest's saved view selects today, as its owner sees it.
func (d *Desk) inView(ctx context.Context, h Harvest, only int64, most int32) ([]int64, error) {
	if h.ViewID == 0 {
		return nil, nil
	}
	view, err := db.New(d.pool).ViewByID(ctx, h.ViewID)
	if err != nil {
		return nil, err
	}
	query, _ := url.ParseQuery(view.Query)
	f := resources.FilterOf(query.Get, accounts.User{ID: view.UserID})
	f.Plan = "" // It would ask this very question.
	f.Only = only
	return d.resources.Matching(ctx, f, most)
}

// Merge hands a resource's results, and its place in harvests, over to another.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, _ audit.Actor, gone, kept resources.Resource,
) (audit.Fields, error) {
	return nil, db.New(tx).
		MergeResources(ctx, db.MergeResourcesParams{FromID: gone.ID, IntoID: kept.ID})
}
