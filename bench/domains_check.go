package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const capturedDocuments = ` FROM captures JOIN run_files USING (file_id)
	WHERE url NOT LIKE '%/robots.txt' AND url NOT LIKE '%/sitemap.xml'`

// check holds each domain's results against what it serves, and their sum against the index.
func (c *country) check(ctx context.Context, pool *pgxpool.Pool) (documents int, _ error) {
	got, err := loadOutcomes(ctx, pool)
	if err != nil {
		return 0, err
	}
	for name, d := range c.domains {
		if want := d.outcomes(); !slices.Equal(got[name], want) {
			return 0, fmt.Errorf("%s came to %v, and not %v", name, got[name], want)
		}
		for _, o := range got[name] {
			documents += o.documents
		}
	}
	return documents, errors.Join(
		expect(ctx, pool, "finished steps", 2, "SELECT count(*) FROM runs WHERE state = 'finished'"),
		expect(ctx, pool, "documents of jobs", documents, "SELECT sum(documents) FROM crawl_jobs"),
		expect(ctx, pool, "captures", documents, "SELECT count(*)"+capturedDocuments),
		expect(ctx, pool, "addresses captured in a step", documents,
			"SELECT count(DISTINCT (run_id, url))"+capturedDocuments),
		expect(ctx, pool, "damaged files", 0, "SELECT count(*) FROM archive_files WHERE damage <> ''"),
	)
}

func loadOutcomes(ctx context.Context, pool *pgxpool.Pool) (map[string][]outcome, error) {
	rows, _ := pool.Query(ctx, `SELECT site, stop, documents, alias_of <> ''
		FROM results ORDER BY id`)
	var site string
	var o outcome
	all := map[string][]outcome{}
	_, err := pgx.ForEachRow(rows, []any{&site, &o.stop, &o.documents, &o.alias}, func() error {
		all[site] = append(all[site], o)
		return nil
	})
	return all, err
}
