package resources

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Resource finds a resource by ID.
func (d *Desk) Resource(ctx context.Context, id int64) (_ Resource, err error) {
	defer fault.Wrap(&err, "find resource %d", id)
	return postgres.One(load(ctx, d.pool, []int64{id}))
}

// Resources finds resources by ID, in the order given.
func (d *Desk) Resources(ctx context.Context, ids []int64) (_ []Resource, err error) {
	defer fault.Wrap(&err, "load resources")
	return load(ctx, d.pool, ids)
}

func load(ctx context.Context, tx db.DBTX, ids []int64) ([]Resource, error) {
	rows, err := db.New(tx).ResourcesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	seeds, err := loadSeeds(ctx, tx, ids)
	if err != nil {
		return nil, err
	}
	// A resource has no seed only if it was merged away between the two queries.
	rows = slices.DeleteFunc(rows, func(row db.ResourcesByIDRow) bool {
		return len(seeds[row.Resource.ID]) == 0
	})
	return postgres.TryMap(rows, func(row db.ResourcesByIDRow) (Resource, error) {
		return resourceOf(row, seeds[row.Resource.ID])
	})
}

// byID is load for a caller that looks the resources up.
func byID(ctx context.Context, tx db.DBTX, ids []int64) (map[int64]Resource, error) {
	list, err := load(ctx, tx, ids)
	found := map[int64]Resource{}
	for _, r := range list {
		found[r.ID] = r
	}
	return found, err
}

func resourceOf(row db.ResourcesByIDRow, seeds []Seed) (Resource, error) {
	from := row.Resource
	r := Resource{
		ID: from.ID, Title: from.Title, Description: from.Description, Language: from.Language,
		ISSN: from.ISSN, Keywords: from.Keywords, Note: from.Note,
		Seed: seeds[0], OtherSeeds: seeds[1:],
		Curator:  Curator{postgres.Value(from.CuratorID), row.CuratorName, row.CuratorLabel},
		Proposer: Proposer(from.Proposer), ProposerName: from.ProposerName, Urgent: from.Urgent,
		Selection: Selection(from.Selection), Reason: from.Reason, PostponedUntil: from.PostponedUntil,
		Round: from.Round, NominatedAt: from.NominatedAt, Version: from.Version,
		Thumbnail: Thumbnail{
			Picture: Picture{
				PictureID: postgres.Value(row.PictureID), TakenAt: postgres.Value(row.TakenAt),
				Chosen: postgres.Value(row.Chosen),
			},
			Failed: postgres.Value(row.Failed), askedAt: row.AskedAt, tried: row.Looked,
		},
	}
	err := r.Thumbnail.URL.UnmarshalText([]byte(postgres.Value(row.PictureURL)))
	if err != nil || from.Absorbed == nil {
		return r, err
	}
	err = json.Unmarshal(from.Absorbed, &r.Absorbed)
	return r, err
}

// loadSeeds gives the seeds of each resource, the main one first.
func loadSeeds(ctx context.Context, tx db.DBTX, ids []int64) (map[int64][]Seed, error) {
	rows, err := db.New(tx).SeedsOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	seeds := map[int64][]Seed{}
	for _, row := range rows {
		s := Seed{
			ID: row.ID, Scope: weburl.Scope{Kind: row.Scope, URL: row.URL},
			From: row.StartsOn, Until: row.EndsOn,
		}
		if s.Live, err = livenessOf(row); err != nil {
			return nil, err
		}
		seeds[row.ResourceID] = append(seeds[row.ResourceID], s)
	}
	return seeds, nil
}
