package contracts

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// change runs do in a transaction that holds the contract's lock.
func (d *Desk) change(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Contract) error,
) error {
	if err := by.May(accounts.Contract); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if _, err := postgres.Found(db.New(tx).LockContract(ctx, id)); err != nil {
			return err
		}
		c, err := postgres.One(d.load(ctx, tx, []int64{id}))
		if err != nil {
			return err
		}
		return do(tx, c)
	})
}

// store writes the contract with its scopes and its history.
func (d *Desk) store(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, old, c Contract,
) error {
	q := db.New(tx)
	err := q.UpdateContract(ctx, db.UpdateContractParams{
		ID: c.ID, PublisherID: c.PublisherID, State: string(c.state),
		Number:   postgres.Nullable(c.Number),
		SignedOn: c.SignedOn, StartsOn: c.StartsOn, EndsOn: c.EndsOn,
		Note: c.Note, ClosedOn: c.ClosedOn, Reason: c.Reason,
		Search: postgres.SearchText(c.Number, scopeLines(c.Scopes)),
	})
	if err != nil {
		return err
	}
	if err := storeScopes(ctx, q, c); err != nil {
		return err
	}
	return audit.WriteEdit(ctx, tx, audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action,
		Subject: c.Object(), Name: cmp.Or(c.Number, c.Publisher),
		Parent:  Publisher{ID: c.PublisherID}.Object(),
		Changes: audit.Diff(old.fields(), c.fields()),
	})
}

func storeScopes(ctx context.Context, q *db.Queries, c Contract) error {
	if err := q.DeleteScopes(ctx, c.ID); err != nil {
		return err
	}
	var rows []db.CopyScopesParams
	for i, s := range slices.Concat(c.Scopes, c.Exclusions) {
		rows = append(rows, db.CopyScopesParams{
			ContractID: c.ID, Position: int32(i), Excluded: i >= len(c.Scopes),
			URL: s.URL, Scope: s.Kind, Key: s.Key(),
		})
	}
	_, err := q.CopyScopes(ctx, rows)
	return err
}
