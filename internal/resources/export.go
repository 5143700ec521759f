package resources

import (
	"context"
	"io"
	"math"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Each calls visit for every resource that the filter selects, in its order.
func (d *Desk) Each(ctx context.Context, f Filter, visit func(Resource) error) (err error) {
	defer fault.Wrap(&err, "export resources")
	ids, err := d.Matching(ctx, f, math.MaxInt32)
	if err != nil {
		return err
	}
	return postgres.Each(ctx, ids, d.Resources, visit)
}

// Export writes the resources that the filter selects as a table, which an
// import reads back to the same resources.
func (d *Desk) Export(ctx context.Context, w io.Writer, f Filter, o sheet.WriteOptions) error {
	table, err := sheet.NewWriter(w, sheet.Names(Columns()), o)
	if err != nil {
		return err
	}
	if err := d.Each(ctx, f, func(r Resource) error { return table.Write(r.cells()) }); err != nil {
		return err
	}
	return table.Close()
}

// ExportCollection writes the seeds of a collection and of all below it.
func (d *Desk) ExportCollection(
	ctx context.Context, w io.Writer, id int64, lang string, o sheet.WriteOptions,
) (err error) {
	defer fault.Wrap(&err, "export collection %d", id)
	table, err := sheet.NewWriter(w, append(sheet.Names(SeedColumns()), "collection"), o)
	if err != nil {
		return err
	}
	err = d.EachMember(ctx, id, func(in Branch, batch []Member) error {
		for _, m := range batch {
			s := m.Scope()
			row := []string{s.URL.String(), m.Resource.Title, string(s.Kind), in.Name(lang)}
			if err := table.Write(row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return table.Close()
}

// EachMember visits the members of a collection and of all below it, a batch at a time.
func (d *Desk) EachMember(ctx context.Context, id int64, visit func(Branch, []Member) error) error {
	tree, err := loadTree(ctx, d.pool)
	if err != nil {
		return err
	}
	for _, branch := range tree.From(id) {
		ids, err := db.New(d.pool).AllMemberIDs(ctx, branch.ID)
		if err != nil {
			return err
		}
		err = postgres.EachBatch(ctx, ids, d.members, func(batch []Member) error {
			return visit(branch, batch)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ScopesOfCollection gives those of its members, and of the collections below it.
func (d *Desk) ScopesOfCollection(ctx context.Context, id int64) (scopes []weburl.Scope, _ error) {
	err := d.EachMember(ctx, id, func(_ Branch, batch []Member) error {
		for _, m := range batch {
			if m.Seed.URL.IsZero() {
				scopes = append(scopes, m.Resource.Scopes()...)
			} else {
				scopes = append(scopes, m.Seed.Around())
			}
		}
		return nil
	})
	return scopes, err
}
