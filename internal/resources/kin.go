package resources

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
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
func (d *Desk) KinOf(ctx context.Context, u weburl.URL) ([]Kin, error) {
	return postgres.One(d.KinOfAll(ctx, []weburl.URL{u}))
}

// KinOfAll gives those of each address.
func (d *Desk) KinOfAll(ctx context.Context, urls []weburl.URL) (_ [][]Kin, err error) {
	defer fault.Wrap(&err, "find resources round addresses")
	all, err := d.seedsRound(ctx, urls)
	if err != nil {
		return nil, err
	}
	ids := postgres.Map(slices.Concat(all...), func(k Kin) int64 { return k.ID })
	found, err := byID(ctx, d.pool, ids)
	for _, kin := range all {
		for i, k := range kin {
			kin[i].Resource = found[k.ID]
		}
	}
	return all, err
}

// seedsRound gives of each resource only its ID.
func (d *Desk) seedsRound(ctx context.Context, urls []weburl.URL) ([][]Kin, error) {
	addresses, err := encodeRound(urls)
	if err != nil {
		return nil, err
	}
	q := db.New(d.pool)
	above, err := q.SeedsAbove(ctx, db.SeedsAboveParams{Addresses: addresses, MaxRows: kinOfEachKind})
	if err != nil {
		return nil, err
	}
	below, err := q.SeedsBelow(ctx, db.SeedsBelowParams{
		Addresses: addresses, MaxRows: kinOfEachKind + 1,
	})
	all := make([][]Kin, len(urls))
	note := func(row db.SeedsAboveRow, kinship Kinship) {
		if row.URL.Key() == urls[row.Place].Key() {
			kinship = Same
		}
		if !slices.ContainsFunc(all[row.Place], func(k Kin) bool { return k.ID == row.ResourceID }) {
			all[row.Place] = append(all[row.Place], Kin{Resource{ID: row.ResourceID}, kinship, row.URL})
		}
	}
	for _, row := range above {
		note(row, Parent)
	}
	for _, row := range below {
		note(db.SeedsAboveRow(row), Child)
	}
	return all, err
}

func encodeRound(urls []weburl.URL) ([]byte, error) {
	addresses := make([]map[string]any, len(urls))
	for i, u := range urls {
		addresses[i] = map[string]any{
			"place": i, "above": u.KeysAbove(), "scopes": u.ScopeKeys(), "below": u.ScopesBelow(),
		}
	}
	return json.Marshal(addresses)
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
