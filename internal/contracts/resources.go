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
// no contract names them, or only one that has expired or was replaced.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources without a contract")
	return d.resources.Shortlisted(ctx, resources.ToContract, after)
}

// Covered lists the resources with a seed that the contract covers.
func (d *Desk) Covered(
	ctx context.Context, c Contract, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources under contract %d", c.ID)
	scopes, err := d.Reach(ctx, c)
	if err != nil {
		return page, err
	}
	rows, err := db.New(d.pool).ListCovered(ctx, db.ListCoveredParams{
		Covered:  postgres.Map(scopes, weburl.Scope.Key),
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
	return d.resources.Shortlisted(ctx, resources.ToSign, after)
}

var indexPage = regexp.MustCompile(`(?i)/(index|default)\.\w+$`)

// ScopesFor proposes a contract's scopes for a resource.
func ScopesFor(r resources.Resource) []TypedScope {
	return postgres.Map(scopesOf(r), func(s weburl.Scope) TypedScope {
		return TypedScope{URL: s.URL.String(), Kind: s.Kind}
	})
}

// scopesOf errs toward closed: where a seed may be one owner's page among
// others', it gives that page.
func scopesOf(r resources.Resource) []weburl.Scope {
	return joinScopes(nil, postgres.Map(r.Seeds(), func(seed resources.Seed) weburl.Scope {
		u, around := seed.URL, seed.Around()
		onePageOfMany := u.HasQuery() || around != seed.Scope && !indexPage.MatchString(u.Path())
		switch {
		case onePageOfMany || around.Kind == weburl.Page:
			return weburl.Scope{URL: u, Kind: weburl.Page}
		case around.Kind == weburl.Prefix:
			return around
		}
		return weburl.Scope{URL: u.Home(), Kind: around.Kind}
	}))
}

// ResourcesOf lists those that are confirmed as a publisher's, or lie under its contracts.
func (d *Desk) ResourcesOf(
	ctx context.Context, publisherID, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources of publisher %d", publisherID)
	rows, err := db.New(d.pool).ListResourcesOfPublisher(ctx, db.ListResourcesOfPublisherParams{
		PublisherID: publisherID, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

// SeedInForce is a resource's main seed, in a scope of a contract in force.
type SeedInForce struct {
	ResourceID int64
	URL        weburl.URL
	// Plain says that one such contract has no exclusion and no embargo.
	Plain bool
}

// SeedsInForce lists those of some resources.
func (d *Desk) SeedsInForce(ctx context.Context, among []int64) (_ []SeedInForce, err error) {
	defer fault.Wrap(&err, "find resources under contract")
	rows, err := db.New(d.pool).MainSeedsInForce(ctx, db.MainSeedsInForceParams{
		Among: among, Today: d.clock.Today(),
	})
	return postgres.Map(rows, func(row db.MainSeedsInForceRow) SeedInForce {
		return SeedInForce(row)
	}), err
}
