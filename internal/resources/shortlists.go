package resources

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Shortlist names one of the lists that the view current_shortlists defines.
type Shortlist string

// The resources that wait at the desks above.
const (
	ToContract  Shortlist = "to-contract"
	ToSign      Shortlist = "to-sign"
	ToCatalogue Shortlist = "to-catalogue"
	ToHarvest   Shortlist = "to-harvest"
)

// MaybeBlocked are those whose main seed a takedown may cover.
const MaybeBlocked Shortlist = "maybe-blocked"

// Shortlisted gives the page of such a list after the resource with that ID, oldest first.
func (d *Desk) Shortlisted(
	ctx context.Context, list Shortlist, after int64,
) (page postgres.Page[Resource], _ error) {
	rows, err := db.New(d.pool).ListShortlisted(ctx, db.ListShortlistedParams{
		List: string(list), Today: d.clock.Today(), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.Resources)
}

// FirstShortlisted gives the IDs of the oldest on such a list.
func (d *Desk) FirstShortlisted(ctx context.Context, list Shortlist, most int64) ([]int64, error) {
	rows, err := db.New(d.pool).ListShortlisted(ctx, db.ListShortlistedParams{
		List: string(list), Today: d.clock.Today(), MaxRows: most,
	})
	return postgres.Map(rows, func(row db.ListShortlistedRow) int64 { return row.ID }), err
}

// narrow spares a list the resources that cannot be on a shortlist. The name is the program's own.
func narrow(l *postgres.List, to Shortlist) {
	rows := fmt.Sprintf("FROM shortlists WHERE list IN ('changed', '%s')", to)
	if inOrderOfIDs(l) {
		walk(l, rows)
	} else {
		l.Where(true, "r.id IN (SELECT resource_id "+rows+")")
	}
}

func inOrderOfIDs(l *postgres.List) bool { return len(l.Order) == 0 && l.ID == "r.id" }

// walk has such a list look only at the resources that some rows name as resource_id.
func walk(l *postgres.List, rows ...string) {
	order := "ORDER BY 1"
	if l.Descending {
		order += " DESC"
	}
	all := strings.Join(postgres.Map(rows, func(from string) string {
		return "(SELECT resource_id AS id " + from + " " + order + ")"
	}), " UNION ALL ")
	// The sum rules out a merge join, which would walk through all resources between two of these.
	const join = " JOIN (SELECT DISTINCT ON (1) id FROM (%s) u %s) c ON r.id = c.id + 0"
	l.From += fmt.Sprintf(join, all, order)
	l.ID = "c.id"
}

// Tidy copies the changed resources to their shortlists, and folds the tallies. Lists and counts
// are the same without it, only slower.
func (d *Desk) Tidy(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "tidy the shortlists and tallies")
	for last, more := int64(0), true; more && err == nil; more = more && last != 0 {
		err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) (err error) {
			if more, err = db.New(tx).ClaimShortlists(ctx); more {
				last, err = db.New(postgres.Replan(tx)).CopyToShortlists(ctx, last)
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	return postgres.FoldTallies(ctx, d.pool)
}
