package resources

import (
	"context"
	"errors"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Filter selects and orders resources. Its zero value lists all, newest first.
type Filter struct {
	// Query is words from the title or the address.
	Query     string
	Selection Selection
	// Voter keeps the open rounds in which this user has Voted, or has not.
	Voter   int64
	Voted   bool
	ByTitle bool
}

// List gives the page of resources after the one with that ID.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (p postgres.Page[Resource], err error) {
	defer fault.Wrap(&err, "list resources")
	rows, err := db.New(d.pool).ListResources(ctx, db.ListResourcesParams{
		Patterns: postgres.SearchPatterns(f.Query), Selection: string(f.Selection),
		Voter: f.Voter, Voted: f.Voted, ByTitle: f.ByTitle,
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return p, err
	}
	return postgres.LoadPage(ctx, rows, d.Resources)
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

// At finds the resource that has a seed at this address, in any spelling.
func (d *Desk) At(ctx context.Context, u weburl.URL) (_ Resource, err error) {
	defer fault.Wrap(&err, "find resource at %s", u)
	id, err := postgres.Found(db.New(d.pool).ResourceAt(ctx, u.Key()))
	if err != nil {
		return Resource{}, err
	}
	return d.Resource(ctx, id)
}

// Named finds the resource that a person means: by its address, or by a title
// that no other has.
func (d *Desk) Named(ctx context.Context, name string) (_ Resource, err error) {
	defer fault.Wrap(&err, "find resource %q", name)
	if u, err := weburl.ParseTyped(name); err == nil {
		if r, err := d.At(ctx, u); !errors.Is(err, fault.ErrNotFound) {
			return r, err
		}
	}
	ids, err := db.New(d.pool).ResourcesTitled(ctx, name)
	if err != nil {
		return Resource{}, err
	}
	if len(ids) != 1 {
		return Resource{}, fault.ErrNotFound
	}
	return d.Resource(ctx, ids[0])
}
