package search

import (
	"context"
	"errors"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/search/db"
)

// ErrIndexLost means that OpenSearch answers, but no longer has the index.
var ErrIndexLost = errors.New("OpenSearch does not have the index")

// Holder names the index in which the database has the texts.
func Holder(ctx context.Context, pool *pgxpool.Pool) (string, error) {
	row, err := db.New(pool).Settings(ctx)
	return row.IndexName, err
}

// Probe fails unless an index can be reached, and changes nothing.
func Probe(ctx context.Context, index Index) error {
	x, isOutside := index.(openSearch)
	if !isOutside {
		return nil
	}
	var found object
	err := x.call(ctx, http.MethodGet, "/_mapping?ignore_unavailable=true", "", &found)
	if err == nil && len(found) == 0 {
		return ErrIndexLost
	}
	return err
}
