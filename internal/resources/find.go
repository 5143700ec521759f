package resources

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// List gives the page of resources after the one with that ID.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (p postgres.Page[Resource], err error) {
	defer fault.Wrap(&err, "list resources")
	rows, err := d.find(ctx, f, after, postgres.PageLimit)
	if err != nil {
		return p, err
	}
	return postgres.LoadPage(ctx, rows, d.Resources)
}

// Matching gives the IDs of the first resources that the filter selects. A long
// job works from these, so that what changes meanwhile cannot shift its list.
func (d *Desk) Matching(ctx context.Context, f Filter, most int32) (_ []int64, err error) {
	defer fault.Wrap(&err, "find resources")
	rows, err := d.find(ctx, f, 0, most)
	return postgres.Map(rows, func(row db.ListResourcesRow) int64 { return row.ID }), err
}

func (d *Desk) find(
	ctx context.Context, f Filter, after int64, most int32,
) (_ []db.ListResourcesRow, err error) {
	params := db.ListResourcesParams{
		Patterns: f.patterns(), Selection: string(f.Selection), Rights: f.Rights, Plan: f.Plan,
		Live: string(f.Live), Curator: f.Curator, Collection: f.Collection,
		Keyword: keywordKey(f.Keyword), Task: string(f.Task), Sort: string(f.Order),
		UserID: f.User, Roles: curatorRoles(), Today: d.clock.Today(), After: after, MaxRows: most,
	}
	ruled := func(ctx context.Context) ([]int64, error) {
		public, blocked, err := d.above.Rights(ctx)
		// Those for the reading room are the ones in neither list.
		return map[string][]int64{
			"public": public, "blocked": blocked, "reading-room": slices.Concat(public, blocked),
		}[f.Rights], err
	}
	collected := func(ctx context.Context) ([]int64, error) { return d.Collected(ctx, f.Collection) }
	if params.Ruled, err = idsIf(ctx, f.Rights != "", ruled); err != nil {
		return nil, err
	}
	if params.Planned, err = idsIf(ctx, f.Plan != "", d.above.Planned); err != nil {
		return nil, err
	}
	if params.Collected, err = idsIf(ctx, f.Collection != 0, collected); err != nil {
		return nil, err
	}
	return db.New(postgres.Replanned{Handle: d.pool}).ListResources(ctx, params)
}

func idsIf(
	ctx context.Context, needed bool, find func(context.Context) ([]int64, error),
) ([]int64, error) {
	if !needed {
		return nil, nil
	}
	ids, err := find(ctx)
	// A nil slice would be NULL, which is neither in the set nor outside it.
	return append([]int64{}, ids...), err
}

// Counts gives the number of resources in each state of selection.
func (d *Desk) Counts(ctx context.Context) (_ map[Selection]int64, err error) {
	defer fault.Wrap(&err, "count resources")
	rows, err := db.New(d.pool).CountBySelection(ctx)
	counts := map[Selection]int64{}
	for _, row := range rows {
		counts[Selection(row.Selection)] = row.Count
	}
	return counts, err
}
