package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Replan gives a handle whose queries are planned anew for each call's arguments.
// It is for a query with many optional filters, which no one plan suits.
func Replan(on Handle) Handle { return replanned{on} }

type replanned struct{ Handle }

// Query sends the statement without preparing it under a name.
func (r replanned) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return r.Handle.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}

// QueryRow does the same.
func (r replanned) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return r.Handle.QueryRow(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}
