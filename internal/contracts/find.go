package contracts

import (
	"context"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Contract finds a contract by ID.
func (d *Desk) Contract(ctx context.Context, id int64) (_ Contract, err error) {
	defer fault.Wrap(&err, "find contract %d", id)
	return postgres.One(d.load(ctx, d.pool, []int64{id}))
}

// Over lists the contracts with a scope that covers u, newest first, whatever
// their status and exclusions.
func (d *Desk) Over(ctx context.Context, u weburl.URL) (_ []Contract, err error) {
	defer fault.Wrap(&err, "find contracts over %s", u)
	ids, err := db.New(d.pool).ContractsOver(ctx, u.ScopeKeys())
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return d.load(ctx, d.pool, ids)
}

// Filter selects contracts. Its zero value selects all.
type Filter struct {
	// Query is words from the number, the publisher or an address.
	Query       string
	Status      Status
	PublisherID int64
}

// List gives the page of contracts after the one with that ID, newest first.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Contract], err error) {
	defer fault.Wrap(&err, "list contracts")
	rows, err := db.New(d.pool).ListContracts(ctx, db.ListContractsParams{
		Patterns: postgres.SearchPatterns(f.Query), Status: string(f.Status),
		PublisherID: f.PublisherID, Today: d.clock.Today(),
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]Contract, error) {
		return d.load(ctx, d.pool, ids)
	})
}

func (d *Desk) load(ctx context.Context, tx db.DBTX, ids []int64) ([]Contract, error) {
	rows, err := db.New(tx).ContractsByID(ctx, ids)
	var list []Contract
	for i, row := range rows {
		if i == 0 || rows[i-1].Contract.ID != row.Contract.ID {
			list = append(list, d.contractOf(row.Contract, row.Publisher))
		}
		list[len(list)-1].addScope(weburl.Scope{Kind: row.Scope, URL: row.URL}, row.Excluded)
	}
	return list, err
}

func (d *Desk) contractOf(row db.Contract, publisher string) Contract {
	c := Contract{
		ID: row.ID, PublisherID: row.PublisherID, Publisher: publisher,
		state: Status(row.State), Number: postgres.Value(row.Number),
		SignedOn: row.SignedOn, StartsOn: row.StartsOn, EndsOn: row.EndsOn,
		Note: row.Note, ClosedOn: row.ClosedOn, Reason: row.Reason, Version: row.Version,
	}
	c.Status = c.statusOn(d.clock.Today())
	return c
}

func (c *Contract) addScope(s weburl.Scope, excluded bool) {
	if excluded {
		c.Exclusions = append(c.Exclusions, s)
	} else {
		c.Scopes = append(c.Scopes, s)
	}
}
