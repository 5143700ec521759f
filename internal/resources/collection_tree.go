package resources

import (
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Branch is a collection's place in the Tree.
type Branch struct {
	ID int64
	// Path is the titles from the top down to its own.
	Path []Bilingual
}

// Name is the path in a language.
func (b Branch) Name(lang string) string {
	return strings.Join(postgres.Map(b.Path, func(t Bilingual) string { return t.In(lang) }), " › ")
}

// Tree is all collections, each followed by its parts.
type Tree []Branch

// Tree gives the names of all collections, to choose from.
func (d *Desk) Tree(ctx context.Context) (_ Tree, err error) {
	defer fault.Wrap(&err, "list collections")
	return loadTree(ctx, d.pool)
}

func loadTree(ctx context.Context, tx db.DBTX) (tree Tree, _ error) {
	rows, err := db.New(tx).CollectionTree(ctx)
	parts := map[int64][]db.CollectionTreeRow{}
	for _, row := range rows {
		parent := postgres.Value(row.ParentID)
		parts[parent] = append(parts[parent], row)
	}
	var grow func(Branch)
	grow = func(parent Branch) {
		for _, row := range parts[parent.ID] {
			b := Branch{row.ID, append(slices.Clip(parent.Path), Bilingual{row.TitleCs, row.TitleEn})}
			tree = append(tree, b)
			grow(b)
		}
	}
	grow(Branch{})
	return tree, err
}

// Branch finds a collection, or gives the zero Branch.
func (t Tree) Branch(id int64) Branch {
	return append(t.From(id), Branch{})[0]
}

// From is a collection with all that lies below it.
func (t Tree) From(id int64) Tree {
	start := slices.IndexFunc(t, func(b Branch) bool { return b.ID == id })
	if start < 0 {
		return nil
	}
	end := start + 1
	for end < len(t) && len(t[end].Path) > len(t[start].Path) {
		end++
	}
	return t[start:end:end]
}

// Without is the tree less a collection and all that lies below it.
func (t Tree) Without(id int64) Tree {
	cut := t.From(id).ids()
	return slices.DeleteFunc(
		slices.Clone(t), func(b Branch) bool { return slices.Contains(cut, b.ID) },
	)
}

func (t Tree) ids() []int64 { return postgres.Map(t, func(b Branch) int64 { return b.ID }) }

// Collected gives the resources in a collection and below it.
func (d *Desk) Collected(ctx context.Context, id int64) ([]int64, error) {
	below, err := d.withParts(ctx, []int64{id})
	if err != nil {
		return nil, err
	}
	return db.New(d.pool).CollectedResources(ctx, below)
}

func (d *Desk) withParts(ctx context.Context, collections []int64) (all []int64, _ error) {
	tree, err := loadTree(ctx, d.pool)
	for _, id := range collections {
		all = append(all, tree.From(id).ids()...)
	}
	return all, err
}

// Holders gives the IDs of the collections that a resource is in, and of all above them.
func (d *Desk) Holders(ctx context.Context, r Resource) (ids []int64, _ error) {
	own, err := db.New(d.pool).CollectionsOf(ctx, db.CollectionsOfParams{
		ResourceID: r.ID, ScopeKeys: postgres.Map(r.Seeds(), Seed.OwnKey),
	})
	if err != nil || len(own) == 0 {
		return nil, err
	}
	tree, err := loadTree(ctx, d.pool)
	var line []int64
	for _, b := range tree {
		if line = append(line[:len(b.Path)-1], b.ID); slices.Contains(own, b.ID) {
			ids = append(ids, line...)
		}
	}
	return ids, err
}
