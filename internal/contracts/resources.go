package contracts

import (
	"context"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Waiting lists the accepted resources whose publisher is still to be asked:
// no contract names them, or only one that has expired.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources without a contract")
	rows, err := db.New(d.pool).ListUncontracted(ctx, db.ListUncontractedParams{
		Today: d.clock.Today(), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

// Covered lists the resources with a seed that the contract covers.
func (d *Desk) Covered(
	ctx context.Context, c Contract, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources under contract %d", c.ID)
	rows, err := db.New(d.pool).ListCovered(ctx, db.ListCoveredParams{
		Covered:  postgres.Map(c.Scopes, weburl.Scope.Key),
		Excluded: postgres.Map(c.Exclusions, weburl.Scope.Key),
		After:    after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

// Unsigned lists the resources whose contract is still a draft.
func (d *Desk) Unsigned(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources with a draft contract")
	params := db.ListUnsignedParams{After: after, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).ListUnsigned(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

// ScopeFor proposes the scope that covers what a harvest of the resource takes.
func ScopeFor(r resources.Resource) TypedScope {
	seed := r.Seed.Around()
	switch seed.Kind {
	case weburl.Host, weburl.Domain:
		return TypedScope{URL: seed.URL.Origin() + "/", Kind: seed.Kind}
	case weburl.Prefix:
		return TypedScope{URL: seed.URL.Origin() + seed.URL.Path(), Kind: seed.Kind}
	default:
		return TypedScope{URL: seed.URL.String(), Kind: seed.Kind}
	}
}
