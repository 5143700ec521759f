package dublincore

import (
	"context"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Waiting lists the accepted resources that have no record.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (_ postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources to catalogue")
	return d.resources.Shortlisted(ctx, resources.ToCatalogue, after)
}

// Drafted lists the accepted resources whose record is a draft.
func (d *Desk) Drafted(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources with a draft record")
	params := db.ListDraftedParams{After: after, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).ListDrafted(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}
