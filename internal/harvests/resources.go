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

// scheduledOften is true of a resource r that has one of some frequencies, today or later.
const scheduledOften = `EXISTS (SELECT FROM resource_schedules f WHERE f.resource_id = r.id
	AND f.frequency = ANY(@frequencies::text[]) AND coalesce(f.ends_on >= @plan_day, true) OFFSET 0)`

// Planned gives the condition that some harvest takes the resource r.
func (d *Desk) Planned(ctx context.Context) (c postgres.Condition, err error) {
	defer fault.Wrap(&err, "find resources in harvests")
	list, names, err := d.ofResources(ctx, 0)
	if err != nil {
		return c, err
	}
	// A nil slice would be NULL, which is neither in the set nor outside it.
	all, frequencies, named, found, collections := false, []string{}, []int64{}, []int64{}, []int64{}
	for _, h := range list {
		viewed, err := d.inView(ctx, h, 0, math.MaxInt32)
		if err != nil {
			return c, err
		}
		all, frequencies = all || h.AllAccepted, append(frequencies, string(h.Frequency))
		named, found = append(named, names[h.ID]...), append(found, viewed...)
		collections = append(collections, h.CollectionID)
	}
	collected, err := d.resources.Collected(ctx, collections...)
	return postgres.Condition{
		SQL: `r.id = ANY(@found) OR r.selection = 'accepted'
			AND (@all_accepted OR r.id = ANY(@named) OR ` + scheduledOften + ")",
		Args: postgres.Args{
			"found": append(found, collected...), "named": named, "all_accepted": all,
			"frequencies": frequencies, "plan_day": d.clock.Today(),
		},
	}, err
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
	q := db.New(postgres.Replanned{Handle: d.pool})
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
