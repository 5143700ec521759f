package dublincore

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// shelves know the collections in which some records' objects lie.
type shelves struct {
	// holders are the collections that hold each resource, and parents each collection.
	holders   map[int64][]int64
	parents   map[int64]int64
	published map[int64]Record
}

func (d *Desk) shelves(ctx context.Context, resourceIDs, collectionIDs []int64) (shelves, error) {
	q := db.New(d.pool)
	s := shelves{map[int64][]int64{}, map[int64]int64{}, map[int64]Record{}}
	members, err := q.Memberships(ctx, resourceIDs)
	for _, m := range members {
		s.holders[m.ResourceID] = append(s.holders[m.ResourceID], m.CollectionID)
		collectionIDs = append(collectionIDs, m.CollectionID)
	}
	if err != nil || len(collectionIDs) == 0 {
		return s, err
	}
	collections, err := q.CollectionsAbove(ctx, collectionIDs)
	for _, c := range collections {
		if s.parents[c.ID] = postgres.Value(c.ParentID); err == nil && c.Statements != nil {
			s.published[c.ID], err = publishedCollection(c.ID, c.Statements)
		}
	}
	return s, err
}

func publishedCollection(id int64, statements []byte) (Record, error) {
	r := Record{Of: audit.Object{Kind: audit.Collection, ID: id}, State: Published}
	err := json.Unmarshal(statements, &r.Statements)
	return r, err
}

// PublicCollections lists the published collections by title, without their subjects.
func (d *Desk) PublicCollections(ctx context.Context) (_ []Record, err error) {
	defer fault.Wrap(&err, "list the published collections")
	rows, err := db.New(d.pool).PublishedCollections(ctx)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.PublishedCollectionsRow) (Record, error) {
		return publishedCollection(row.ID, row.Statements)
	})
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
	names, err := db.New(d.pool).PublishedParts(ctx, id)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	return visible(d.entriesNamed(ctx, names))
}
