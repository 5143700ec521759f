package resources

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/uploads"
)

// CollectionDetails are what a curator says about a collection.
type CollectionDetails struct {
	TitleCS       string `form:"title_cs" validate:"line,max=300"`
	TitleEN       string `form:"title_en" validate:"line,max=300"`
	DescriptionCS string `form:"description_cs" validate:"text,max=10000"`
	DescriptionEN string `form:"description_en" validate:"text,max=10000"`
	From          string `form:"starts_on"`
	Until         string `form:"ends_on"`
	Parent        int64  `form:"parent"`
	Version       int64  `form:"version"`
}

// Details gives the collection's details for editing.
func (c Collection) Details() CollectionDetails {
	return CollectionDetails{
		TitleCS: c.Title.CS, TitleEN: c.Title.EN,
		DescriptionCS: c.Description.CS, DescriptionEN: c.Description.EN,
		From: calendar.Format(c.From), Until: calendar.Format(c.Until),
		Parent: c.ParentID, Version: c.Version,
	}
}

func (c Collection) fields(tree Tree) audit.Fields {
	return audit.Fields{
		{"title_cs", c.Title.CS},
		{"title_en", c.Title.EN},
		{"description_cs", c.Description.CS},
		{"description_en", c.Description.EN},
		{"starts_on", calendar.Format(c.From)},
		{"ends_on", calendar.Format(c.Until)},
		{"parent", tree.Branch(c.ParentID).Name("cs")},
	}
}

func (in CollectionDetails) apply(c Collection, tree Tree) (Collection, fault.Invalid) {
	problems := fault.Check(in)
	c.Title, c.ParentID = Bilingual{in.TitleCS, in.TitleEN}, in.Parent
	c.Description = Bilingual{in.DescriptionCS, in.DescriptionEN}
	c.From, c.Until = problems.Period("starts_on", in.From, "ends_on", in.Until)
	if c.Title == (Bilingual{}) {
		problems.Add("title_cs", "one_language")
	}
	if c.ParentID != 0 && tree.Without(c.ID).Branch(c.ParentID).ID == 0 {
		problems.Add("parent", "parent")
	}
	return c, problems
}

// SaveCollection changes a collection, or makes one if the ID is 0.
func (d *Desk) SaveCollection(
	ctx context.Context, by accounts.User, id int64, in CollectionDetails,
) (_ int64, err error) {
	defer fault.Wrap(&err, "save collection %d", id)
	err = d.transact(ctx, by, func(tx pgx.Tx) error {
		tree, old, err := lockTree(ctx, tx, id)
		if err != nil {
			return err
		}
		if in.Version != old.Version {
			return fault.ErrConflict
		}
		c, problems := in.apply(old, tree)
		if err := problems.Err(); err != nil {
			return err
		}
		action := "collection.edit"
		if id == 0 {
			action = "collection.add"
		}
		if c.ID, err = putCollection(ctx, db.New(tx), c); err != nil {
			return err
		}
		id = c.ID
		changes := audit.Diff(old.fields(tree), c.fields(tree))
		return audit.WriteEdit(ctx, tx, d.collectionEntry(by.Actor(), action, c, changes...))
	})
	return id, err
}

// lockTree holds all collections, and gives the one with that ID unless it is 0.
func lockTree(ctx context.Context, tx pgx.Tx, id int64) (tree Tree, c Collection, err error) {
	if err := db.New(tx).LockCollections(ctx); err != nil {
		return nil, c, err
	}
	if tree, err = loadTree(ctx, tx); err == nil && id != 0 {
		c, err = postgres.One(loadCollections(ctx, tx, []int64{id}))
	}
	return tree, c, err
}

func putCollection(ctx context.Context, q *db.Queries, c Collection) (int64, error) {
	parent := postgres.Nullable(c.ParentID)
	search := postgres.SearchText(c.Title.CS, c.Title.EN, c.Description.CS, c.Description.EN)
	if c.ID == 0 {
		return q.InsertCollection(ctx, db.InsertCollectionParams{
			ParentID: parent, TitleCs: c.Title.CS, TitleEn: c.Title.EN, Search: search,
			DescriptionCs: c.Description.CS, DescriptionEn: c.Description.EN,
			StartsOn: c.From, EndsOn: c.Until,
		})
	}
	return c.ID, q.UpdateCollection(ctx, db.UpdateCollectionParams{
		ID: c.ID, ParentID: parent, TitleCs: c.Title.CS, TitleEn: c.Title.EN, Search: search,
		DescriptionCs: c.Description.CS, DescriptionEn: c.Description.EN,
		StartsOn: c.From, EndsOn: c.Until,
	})
}

// Empty reports whether the collection holds nothing, and so can be deleted.
func (c Collection) Empty() bool { return c.Resources+c.Seeds+c.Parts == 0 && len(c.FileIDs) == 0 }

// DeleteCollection deletes an empty collection.
func (d *Desk) DeleteCollection(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "delete collection %d", id)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		tree, c, err := lockTree(ctx, tx, id)
		switch {
		case err != nil || c.ID == 0:
			return cmp.Or(err, fault.ErrNotFound)
		case !c.Empty():
			return fault.ErrConflict
		}
		if err := db.New(tx).DeleteCollection(ctx, id); postgres.Clashes(err) {
			return fault.ErrInUse
		} else if err != nil {
			return err
		}
		if err := uploads.Delete(ctx, tx, c.PictureID); err != nil {
			return err
		}
		changes := audit.Diff(c.fields(tree), nil)
		return audit.Write(ctx, tx, d.collectionEntry(by.Actor(), "collection.delete", c, changes...))
	})
}
