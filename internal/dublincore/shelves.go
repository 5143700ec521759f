package dublincore

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// shelves know the collections in which some resources lie.
type shelves struct {
	// holders are the collections that hold each resource, and parents each collection.
	holders   map[int64][]int64
	parents   map[int64]int64
	published map[int64]Record
}

func (d *Desk) shelves(ctx context.Context, resourceIDs []int64) (shelves, error) {
	q := db.New(d.pool)
	s := shelves{map[int64][]int64{}, map[int64]int64{}, map[int64]Record{}}
	collections, err := q.CollectionsWithRecords(ctx)
	if err != nil {
		return s, err
	}
	for _, c := range collections {
		if s.parents[c.ID] = postgres.Value(c.ParentID); c.Statements == nil {
			continue
		}
		r := Record{Of: audit.Object{Kind: audit.Collection, ID: c.ID}, State: Published}
		if err := json.Unmarshal(c.Statements, &r.Statements); err != nil {
			return s, err
		}
		s.published[c.ID] = r
	}
	if len(s.published) == 0 {
		return s, nil
	}
	members, err := q.Memberships(ctx, resourceIDs)
	for _, m := range members {
		s.holders[m.ResourceID] = append(s.holders[m.ResourceID], m.CollectionID)
	}
	return s, err
}

// above gives the published collections in which an object lies, at any depth, the nearest first.
func (s shelves) above(o audit.Object) (list []Record) {
	starts := s.holders[o.ID]
	if o.Kind == audit.Collection {
		starts = []int64{s.parents[o.ID]}
	}
	var seen []int64
	for _, id := range starts {
		for ; id != 0 && !slices.Contains(seen, id); id = s.parents[id] {
			seen = append(seen, id)
			if r, ok := s.published[id]; ok {
				list = append(list, r)
			}
		}
	}
	return list
}

// PublicParts lists the published collections that lie next below one, the newest first.
func (d *Desk) PublicParts(ctx context.Context, id int64) (_ []Entry, err error) {
	defer fault.Wrap(&err, "list the parts of collection %d", id)
	s, err := d.shelves(ctx, nil)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, part := range slices.Backward(slices.Sorted(maps.Keys(s.published))) {
		if above := s.above(s.published[part].Of); len(above) > 0 && above[0].Of.ID == id {
			names = append(names, s.published[part].Name())
		}
	}
	return visible(d.entriesNamed(ctx, names))
}
