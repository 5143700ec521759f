package harvests

import (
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

// Planned gives the IDs of the resources that some harvest takes.
func (d *Desk) Planned(ctx context.Context) (ids []int64, err error) {
	defer fault.Wrap(&err, "find resources in harvests")
	err = d.eachTaking(ctx, 0, func(_ Harvest, taken []int64) {
		ids = slices.Compact(slices.Sorted(slices.Values(append(ids, taken...))))
	})
	return ids, err
}

// Taking lists the harvests that take a resource, by name.
func (d *Desk) Taking(ctx context.Context, resourceID int64) (list []Harvest, err error) {
	defer fault.Wrap(&err, "find the harvests of resource %d", resourceID)
	err = d.eachTaking(ctx, resourceID, func(h Harvest, taken []int64) {
		if slices.Contains(taken, resourceID) {
			list = append(list, h)
		}
	})
	return list, err
}

// eachTaking visits each harvest but those of a domain with its resources. Given
// only one, it may leave out the others.
func (d *Desk) eachTaking(ctx context.Context, only int64, visit func(Harvest, []int64)) error {
	q := db.New(postgres.Replanned{Handle: d.pool})
	ids, err := q.HarvestsOfResources(ctx)
	if err != nil {
		return err
	}
	return postgres.Each(ctx, ids, d.harvests, func(h Harvest) error {
		named, err := q.TakenResources(ctx, db.TakenResourcesParams{
			HarvestID: h.ID, OnlyID: only, Today: d.clock.Today(),
		})
		if err != nil {
			return err
		}
		found, err := d.inView(ctx, h)
		if err == nil && h.CollectionID != 0 {
			found, err = d.resources.Collected(ctx, h.CollectionID)
		}
		visit(h, append(named, found...))
		return err
	})
}

// inView gives the resources that a harvest's saved view selects today, as its owner sees it.
func (d *Desk) inView(ctx context.Context, h Harvest) ([]int64, error) {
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
	return d.resources.Matching(ctx, f, math.MaxInt32)
}

// Merge hands a resource's results, and its place in harvests, over to another.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, _ audit.Actor, gone, kept resources.Resource,
) (audit.Fields, error) {
	return nil, db.New(tx).
		MergeResources(ctx, db.MergeResourcesParams{FromID: gone.ID, IntoID: kept.ID})
}
