package resources

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Bilingual is a text in Czech and English, of which one may be missing.
type Bilingual struct{ CS, EN string }

// In gives the text in that language, or else in the other.
func (b Bilingual) In(lang string) string {
	if lang == "cs" {
		return cmp.Or(b.CS, b.EN)
	}
	return cmp.Or(b.EN, b.CS)
}

// Collection is resources and loose seeds on one topic.
type Collection struct {
	ID int64
	// ParentID is the collection that this one is a part of, or 0.
	ParentID           int64
	Title, Description Bilingual
	From, Until        *time.Time
	// PictureID and FileIDs name uploads.
	PictureID int64
	FileIDs   []int64
	// Resources, Seeds and Parts count what it holds itself.
	Resources, Seeds, Parts int64
	Version                 int64
}

// Object names the collection in the history.
func (c Collection) Object() audit.Object { return audit.Object{Kind: audit.Collection, ID: c.ID} }

func (d *Desk) collectionEntry(
	by audit.Actor, action string, c Collection, changes ...audit.Change,
) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action,
		Subject: c.Object(), Name: c.Title.In("cs"), Changes: changes,
	}
}

// Collection finds a collection by ID.
func (d *Desk) Collection(ctx context.Context, id int64) (_ Collection, err error) {
	defer fault.Wrap(&err, "find collection %d", id)
	return postgres.One(loadCollections(ctx, d.pool, []int64{id}))
}

// CollectionsByID finds collections, in the order given.
func (d *Desk) CollectionsByID(ctx context.Context, ids []int64) ([]Collection, error) {
	return loadCollections(ctx, d.pool, ids)
}

// Collections lists the parts of a collection, or for 0 those at the top, newest
// first. A query searches them all, wherever they stand.
func (d *Desk) Collections(
	ctx context.Context, parentID int64, query string, after int64,
) (page postgres.Page[Collection], err error) {
	defer fault.Wrap(&err, "list collections")
	rows, err := db.New(d.pool).ListCollections(ctx, db.ListCollectionsParams{
		ParentID: parentID, Patterns: postgres.SearchPatterns(query),
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.CollectionsByID)
}

// CollectionsOf lists the collections that hold a resource, or a page of it.
func (d *Desk) CollectionsOf(ctx context.Context, r Resource) (_ []Collection, err error) {
	defer fault.Wrap(&err, "list collections of resource %d", r.ID)
	ids, err := db.New(d.pool).CollectionsOf(ctx, db.CollectionsOfParams{
		ResourceID: r.ID, ScopeKeys: postgres.Map(r.Seeds(), Seed.OwnKey),
	})
	if err != nil {
		return nil, err
	}
	return loadCollections(ctx, d.pool, ids)
}

func loadCollections(ctx context.Context, tx db.DBTX, ids []int64) ([]Collection, error) {
	rows, err := db.New(tx).CollectionsByID(ctx, ids)
	return postgres.Map(rows, func(row db.CollectionsByIDRow) Collection {
		c := row.Collection
		return Collection{
			ID: c.ID, ParentID: postgres.Value(c.ParentID), Title: Bilingual{c.TitleCs, c.TitleEn},
			Description: Bilingual{c.DescriptionCs, c.DescriptionEn}, From: c.StartsOn, Until: c.EndsOn,
			PictureID: postgres.Value(c.PictureID), FileIDs: row.Files,
			Resources: row.Resources, Seeds: row.Seeds, Parts: row.Parts, Version: c.Version,
		}
	}), err
}

// changeCollection runs do for a curator, under the collection's lock.
func (d *Desk) changeCollection(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Collection) error,
) error {
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		if err := HoldMerges(ctx, tx); err != nil {
			return err
		}
		if err := db.New(tx).LockCollection(ctx, id); err != nil {
			return err
		}
		c, err := postgres.One(loadCollections(ctx, tx, []int64{id}))
		if err != nil {
			return err
		}
		return do(tx, c)
	})
}
