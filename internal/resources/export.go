package resources

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/sheet"
)

const exportBatch = 1000

// Each calls visit for every resource that the filter selects, in its order.
func (d *Desk) Each(ctx context.Context, f Filter, visit func(Resource) error) (err error) {
	defer fault.Wrap(&err, "export resources")
	ids, err := d.Matching(ctx, f, math.MaxInt32)
	if err != nil {
		return err
	}
	return eachLoaded(ctx, d.pool, ids, load, visit)
}

func eachLoaded[T any](
	ctx context.Context, tx db.DBTX, ids []int64,
	load func(context.Context, db.DBTX, []int64) ([]T, error), visit func(T) error,
) error {
	for batch := range slices.Chunk(ids, exportBatch) {
		items, err := load(ctx, tx, batch)
		if err != nil {
			return err
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// Export writes the resources that the filter selects as a table, which an
// import reads back to the same resources.
func (d *Desk) Export(ctx context.Context, w io.Writer, f Filter, o sheet.WriteOptions) error {
	table, err := sheet.NewWriter(w, columnNames(Columns()), o)
	if err != nil {
		return err
	}
	if err := d.Each(ctx, f, func(r Resource) error { return table.Write(r.cells()) }); err != nil {
		return err
	}
	return table.Close()
}

func columnNames(columns []sheet.Column) []string {
	return postgres.Map(columns, func(c sheet.Column) string { return c.Name })
}

// ExportCollection writes the seeds of a collection and of all below it.
func (d *Desk) ExportCollection(
	ctx context.Context, w io.Writer, id int64, lang string, o sheet.WriteOptions,
) (err error) {
	defer fault.Wrap(&err, "export collection %d", id)
	tree, err := loadTree(ctx, d.pool)
	if err != nil {
		return err
	}
	table, err := sheet.NewWriter(w, append(columnNames(SeedColumns()), "collection"), o)
	if err != nil {
		return err
	}
	for _, branch := range tree.From(id) {
		ids, err := db.New(d.pool).AllMemberIDs(ctx, branch.ID)
		if err != nil {
			return err
		}
		err = eachLoaded(ctx, d.pool, ids, loadMembers, func(m Member) error {
			s := m.Scope()
			return table.Write(
				[]string{s.URL.String(), m.Resource.Title, string(s.Kind), branch.Name(lang)},
			)
		})
		if err != nil {
			return err
		}
	}
	return table.Close()
}
