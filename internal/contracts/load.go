package contracts

import (
	"context"
	"slices"
	"time"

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

// Relatives gives the contract that c replaces, and those drawn up to replace it.
func (d *Desk) Relatives(ctx context.Context, c Contract) (_ []Contract, err error) {
	defer fault.Wrap(&err, "find the relatives of contract %d", c.ID)
	ids, err := db.New(d.pool).Successors(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	return d.load(ctx, d.pool, append([]int64{c.ReplacesID}, ids...))
}

// Covering gives the contracts that cover each of the scope keys, newest first,
// whatever their status and exclusions.
func (d *Desk) Covering(ctx context.Context, keys []string) (_ map[string][]*Contract, err error) {
	defer fault.Wrap(&err, "find contracts")
	rows, err := db.New(d.pool).CoveringKeys(ctx, keys)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	ids := postgres.Map(rows, func(row db.CoveredScope) int64 { return row.ContractID })
	list, err := d.load(ctx, d.pool, slices.Compact(ids))
	byID, covering := map[int64]*Contract{}, map[string][]*Contract{}
	for i, c := range list {
		byID[c.ID] = &list[i]
	}
	for _, row := range rows {
		// An amendment may have come between the two queries.
		named := func(s weburl.Scope) bool { return s.Key() == row.Key }
		if c := byID[row.ContractID]; c != nil && (c.Blanket || slices.ContainsFunc(c.Scopes, named)) {
			covering[row.Key] = append(covering[row.Key], c)
		}
	}
	return covering, err
}

func (d *Desk) load(ctx context.Context, tx db.DBTX, ids []int64) ([]Contract, error) {
	rows, err := db.New(tx).ContractsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var list []Contract
	today := d.clock.Today()
	for i, row := range rows {
		if i == 0 || rows[i-1].Contract.ID != row.Contract.ID {
			list = append(list, contractOf(row.Contract, row.Publisher, today))
		}
		if row.Excluded == nil {
			continue // A blanket contract needs no scope of its own.
		}
		u, err := weburl.Parse(row.ScopeURL)
		if err != nil {
			return nil, err
		}
		list[len(list)-1].addScope(
			weburl.Scope{Kind: weburl.ScopeKind(row.ScopeKind), URL: u}, *row.Excluded,
		)
	}
	return list, nil
}

func contractOf(row db.Contract, publisher string, today time.Time) Contract {
	c := Contract{
		ID: row.ID, PublisherID: row.PublisherID, Publisher: publisher,
		Number:   postgres.Value(row.Number),
		SignedOn: row.SignedOn, StartsOn: row.StartsOn, EndsOn: row.EndsOn,
		Blanket: row.Blanket, EmbargoMonths: int(row.EmbargoMonths), KeepOpen: row.KeepOpen,
		OpensProfiled: row.OpensProfiled,
		Licence:       Licence{row.Licence, row.LicenceVersion, row.LicenceURL},
		ReplacesID:    postgres.Value(row.ReplacesID), ReplacedOn: row.ReplacedOn,
		Note: row.Note, ClosedOn: row.ClosedOn, Reason: row.Reason, Version: row.Version,
		state: Status(row.State), closedAt: row.ClosedAt, createdOn: row.CreatedOn,
		imported: row.Imported,
		heldKeys: row.HeldKeys,
	}
	c.Status = c.statusOn(today)
	return c
}

func (c *Contract) addScope(s weburl.Scope, excluded bool) {
	if excluded {
		c.Exclusions = append(c.Exclusions, s)
	} else {
		c.Scopes = append(c.Scopes, s)
	}
}
