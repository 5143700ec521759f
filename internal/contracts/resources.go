package contracts

import (
	"context"
	"regexp"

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

var indexPage = regexp.MustCompile(`(?i)/(index|default)\.\w+$`)

// ScopeFor proposes a contract's scope for a resource. Where the seed may be one
// owner's page among others', it errs toward closed and proposes that page.
func ScopeFor(r resources.Resource) TypedScope {
	u, around := r.Seed.URL, r.Seed.Around()
	onePageOfMany := hasQuery(u) || around != r.Seed.Scope && !indexPage.MatchString(u.Path())
	switch {
	case onePageOfMany || around.Kind == weburl.Page:
		return TypedScope{URL: u.String(), Kind: weburl.Page}
	case around.Kind == weburl.Prefix:
		return TypedScope{URL: around.URL.String(), Kind: around.Kind}
	}
	return TypedScope{URL: u.Origin() + "/", Kind: around.Kind}
}

// SeedInForce is a resource's main seed, in a scope of a contract in force.
type SeedInForce struct {
	ResourceID int64
	URL        weburl.URL
	// Plain says that one such contract has no exclusion.
	Plain bool
}

// SeedsInForce lists them all.
func (d *Desk) SeedsInForce(ctx context.Context) (_ []SeedInForce, err error) {
	defer fault.Wrap(&err, "find resources under contract")
	rows, err := db.New(d.pool).MainSeedsInForce(ctx, d.clock.Today())
	return postgres.Map(rows, func(row db.MainSeedsInForceRow) SeedInForce {
		return SeedInForce(row)
	}), err
}
