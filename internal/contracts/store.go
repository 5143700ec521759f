package contracts

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// change runs do for an officer, under the contract's lock.
func (d *Desk) change(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Contract) error,
) error {
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		c, err := d.lock(ctx, tx, id)
		if err != nil {
			return err
		}
		return do(tx, c)
	})
}

func (d *Desk) lock(ctx context.Context, tx pgx.Tx, id int64) (Contract, error) {
	if _, err := postgres.Found(db.New(tx).LockContract(ctx, id)); err != nil {
		return Contract{}, err
	}
	return postgres.One(d.load(ctx, tx, []int64{id}))
}

func (d *Desk) entry(
	by audit.Actor, action string, c Contract, changes ...audit.Change,
) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action, Subject: c.Object(), Name: c.Label(),
		Parent: Publisher{ID: c.PublisherID}.Object(), Changes: changes,
	}
}

// insert stores new contracts with their history, and sets their IDs.
func (d *Desk) insert(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, list ...*Contract,
) error {
	q := db.New(tx)
	ids, err := q.NewContractIDs(ctx, int32(len(list)))
	if err != nil {
		return err
	}
	var rows []db.CopyContractsParams
	var scopes []db.CopyScopesParams
	var entries []audit.Entry
	for i, c := range list {
		c.ID, c.createdOn = ids[i], d.clock.Today()
		rows, scopes = append(rows, c.row()), append(scopes, c.scopeRows()...)
		entries = append(entries, d.entry(by, action, *c, audit.Diff(nil, c.fields())...))
	}
	if _, err := q.CopyContracts(ctx, rows); err != nil {
		return err
	}
	if _, err := q.CopyScopes(ctx, scopes); err != nil {
		return err
	}
	return audit.Write(ctx, tx, entries...)
}

// store writes a changed contract with its history, and what follows from the change.
func (d *Desk) store(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string,
	old, c Contract, causes ...audit.Change,
) error {
	q := db.New(tx)
	changes := slices.Concat(causes, audit.Diff(old.fields(), c.fields()))
	return postgres.InTurn(
		func() error { return d.touchContract(ctx, tx, old) },
		func() error { return q.UpdateContract(ctx, db.UpdateContractParams(c.row())) },
		func() error { return q.DeleteScopes(ctx, c.ID) },
		func() error { return postgres.Done(q.CopyScopes(ctx, c.scopeRows())) },
		func() error { return audit.WriteEdit(ctx, tx, d.entry(by, action, c, changes...)) },
		func() error { return d.follow(ctx, tx, by, old, c) },
		func() error { return d.settleBlankets(ctx, tx, c.PublisherID) },
	)
}

// follow does what a contract's new state means for its letters and its predecessor.
func (d *Desk) follow(ctx context.Context, tx pgx.Tx, by audit.Actor, old, c Contract) error {
	if old.state.Open() && !c.state.Open() {
		which := db.StopRequestsParams{PublisherID: c.PublisherID, ContractID: c.ID, Stop: stopDecided}
		if err := d.stopRequests(ctx, tx, which); err != nil {
			return err
		}
	}
	if err := d.touchContract(ctx, tx, c); err != nil || c.ReplacesID == 0 {
		return err
	}
	before, err := d.lock(ctx, tx, c.ReplacesID)
	if err != nil {
		return err
	}
	if err := db.New(tx).SettleReplacement(ctx, before.ID); err != nil {
		return err
	}
	after, err := d.lock(ctx, tx, before.ID)
	if err != nil {
		return err
	}
	changes := audit.Diff(
		audit.Fields{{"replaced_on", calendar.Format(before.ReplacedOn)}},
		audit.Fields{{"replaced_on", calendar.Format(after.ReplacedOn)}})
	err = audit.WriteEdit(ctx, tx, d.entry(by, "contract.replaced", after, changes...))
	if err != nil {
		return err
	}
	return d.touchContract(ctx, tx, after)
}

func (d *Desk) touchContract(ctx context.Context, tx pgx.Tx, c Contract) error {
	if d.touch == nil {
		return nil
	}
	c.heldKeys = nil // The change may free it.
	scopes, err := reach(ctx, tx, c)
	d.touch(scopes...)
	return err
}

func (c Contract) row() db.CopyContractsParams {
	return db.CopyContractsParams{
		ID: c.ID, PublisherID: c.PublisherID, State: string(c.state),
		Number:   postgres.Nullable(c.Number),
		SignedOn: c.SignedOn, StartsOn: c.StartsOn, EndsOn: c.EndsOn, Note: c.Note,
		ClosedOn: c.ClosedOn, ClosedAt: c.closedAt, Reason: c.Reason,
		Blanket: c.Blanket, EmbargoMonths: int32(c.EmbargoMonths), KeepOpen: c.KeepOpen,
		OpensProfiled: c.OpensProfiled,
		Licence:       c.Licence.Type, LicenceVersion: c.Licence.Version, LicenceURL: c.Licence.URL,
		ReplacesID: postgres.Nullable(c.ReplacesID), CreatedOn: c.createdOn, Imported: c.imported,
		Search: postgres.SearchText(c.Number, c.Licence.String(), scopeLines(c.Scopes)),
	}
}

func (c Contract) scopeRows() (rows []db.CopyScopesParams) {
	for i, s := range slices.Concat(c.Scopes, c.Exclusions) {
		rows = append(rows, db.CopyScopesParams{
			ContractID: c.ID, Position: int32(i), Excluded: i >= len(c.Scopes),
			URL: s.URL, Scope: s.Kind, Key: s.Key(),
		})
	}
	return rows
}
