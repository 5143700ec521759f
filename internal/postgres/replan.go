package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Replanned is a pool whose queries are planned anew for each call's arguments.
// It is for a query with many optional filters, which no one plan suits.
type Replanned struct{ *pgxpool.Pool }

// Query sends the statement without preparing it under a name.
func (r Replanned) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return r.Pool.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}
