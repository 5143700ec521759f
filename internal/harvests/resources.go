package harvests

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/resources"
)

// Planned gives the IDs of the resources that some harvest takes.
func (d *Desk) Planned(ctx context.Context) (_ []int64, err error) {
	defer fault.Wrap(&err, "find resources in harvests")
	return db.New(d.pool).PlannedResources(ctx)
}

// Merge hands a resource's results, and its place in harvests, over to another.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, _ audit.Actor, gone, kept resources.Resource,
) (audit.Fields, error) {
	return nil, db.New(tx).
		MergeResources(ctx, db.MergeResourcesParams{FromID: gone.ID, IntoID: kept.ID})
}
