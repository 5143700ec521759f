package search

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/search/words"
)

// Index finds texts by their words. It knows nothing of rights. A transaction that
// it is given holds the caller's own rows; what it stores elsewhere may outlive that.
type Index interface {
	// String names it, without any password.
	String() string
	// Clear leaves it empty and ready.
	Clear(ctx context.Context, tx pgx.Tx) error
	// Put adds documents, and Tag gives known ones more tags.
	Put(ctx context.Context, tx pgx.Tx, documents []Document) error
	Tag(ctx context.Context, tx pgx.Tx, documents []Document) error
	// Find gives the IDs of up to limit documents, the best first. Of each set of
	// tags, a document must have one.
	Find(ctx context.Context, q words.Query, tags [][]string, limit int) ([]int64, error)
	Texts(ctx context.Context, ids []int64) (map[int64]extract.Text, error)
}

// Document is a text with what holds for any capture of it.
type Document struct {
	ID int64
	extract.Text
	// Site is the first on which it was seen.
	Site string
	Tags []string
}

// OpenIndex gives OpenSearch for an http or https address, and PostgreSQL for "postgres" or none.
func OpenIndex(pool *pgxpool.Pool, address string) (Index, error) {
	if address == "" || address == "postgres" {
		return postgresIndex{pool}, nil
	}
	return newOpenSearch(address)
}
