package audit

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// Merge makes the history of an object that ends part of another's.
func Merge(ctx context.Context, tx pgx.Tx, gone, into Object) (err error) {
	defer fault.Wrap(&err, "merge histories")
	return db.New(tx).InsertMerge(ctx, db.InsertMergeParams{
		Kind: string(gone.Kind), ID: gone.ID, IntoID: into.ID,
	})
}

// Successor is the object that o was merged into, or else o.
func (l *Log) Successor(ctx context.Context, o Object) (_ Object, err error) {
	defer fault.Wrap(&err, "find successor of %s %d", o.Kind, o.ID)
	id, err := l.queries.Successor(ctx, db.SuccessorParams{Kind: string(o.Kind), ID: o.ID})
	if errors.Is(err, pgx.ErrNoRows) {
		return o, nil
	}
	return Object{Kind: o.Kind, ID: id}, err
}
