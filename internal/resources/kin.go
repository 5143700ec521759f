package resources

import (
	"context"
	"errors"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Kinship is how a known resource stands to an address.
type Kinship string

// The kinships, the closest first.
const (
	Same   Kinship = "same"
	Parent Kinship = "parent"
	Child  Kinship = "child"
)

// Kin is a resource that has a seed at an address, above it or below it.
type Kin struct {
	Resource
	Kinship Kinship
	// Through is that seed's address.
	Through weburl.URL
}

const kinOfEachKind = 5

// KinOf lists the closest known resources round an address, in any spelling.
func (d *Desk) KinOf(ctx context.Context, u weburl.URL) (kin []Kin, err error) {
	defer fault.Wrap(&err, "find resources round %s", u)
	q := db.New(d.pool)
	above, err := q.SeedsAbove(ctx, db.SeedsAboveParams{
		Keys: u.KeysAbove(), ScopeKeys: u.ScopeKeys(), MaxRows: kinOfEachKind,
	})
	if err != nil {
		return nil, err
	}
	below, err := q.SeedsBelow(ctx, db.SeedsBelowParams{
		ScopeKeys: u.ScopesBelow(), MaxRows: kinOfEachKind + 1,
	})
	if err != nil {
		return nil, err
	}
	var ids []int64
	note := func(id int64, through weburl.URL, kinship Kinship) {
		if through.Key() == u.Key() {
			kinship = Same
		}
		if !slices.Contains(ids, id) {
			ids, kin = append(ids, id), append(kin, Kin{Kinship: kinship, Through: through})
		}
	}
	for _, row := range above {
		note(row.ResourceID, row.URL, Parent)
	}
	for _, row := range below {
		note(row.ResourceID, row.URL, Child)
	}
	found, err := byID(ctx, d.pool, ids)
	for i, id := range ids {
		kin[i].Resource = found[id]
	}
	return kin, err
}

// At finds the resource that has a seed at this address, in any spelling.
func (d *Desk) At(ctx context.Context, u weburl.URL) (_ Resource, err error) {
	defer fault.Wrap(&err, "find resource at %s", u)
	known, err := findKnown(ctx, d.pool, []string{u.Key()})
	if err != nil {
		return Resource{}, err
	}
	return d.Resource(ctx, known[u.Key()])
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
