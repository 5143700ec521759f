package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/weburl"
)

// scale fills a national library's archive, and has people go over every page of `waadmin serve`.
func (b bench) scale(ctx context.Context) (err error) {
	data := cmp.Or(b.keep, filepath.Join(b.dir, "scale"))
	if err := fillTables(ctx, data); err != nil {
		return err
	}
	var database *postgres.DB
	err = timed("later migrations", func() (err error) {
		database, err = postgres.Open(ctx, postgres.Config{DataDir: data})
		return err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	a, err := newApp(data, database.Pool)
	if err != nil {
		return err
	}
	if err := settle(ctx, a, data, database.Pool); err != nil {
		return err
	}
	visit, err := newVisit(ctx, a, database.Pool, b.pages)
	if err != nil {
		return err
	}
	server := exec.CommandContext(ctx, b.binary, "serve", "--data", data, "--chromium", "none",
		"--log-level", "warn", "--fixity-days", "0",
		"--reach", "127.0.0.0/8", "--replay-listen", "127.0.0.1:0",
		// With the usual public addresses, no record's datestamp has to move.
		"--portal-url", "http://127.0.0.1:8081", "--replay-url", "http://127.0.0.1:8082",
		"--listen", visit.addresses[staffSite], "--portal-listen", visit.addresses[portalSite])
	server.Stderr = os.Stderr
	stop, err := startServer(ctx, server, visit.addresses[portalSite])
	if err != nil {
		return err
	}
	err = b.measurePages(ctx, visit)
	stop()
	if err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\nThe server's peak memory is %d MB; under 300 MB: %s\n",
		peakOf(server), verdict(peakOf(server) < 300))
	return b.printSizes(ctx, database.Pool)
}

// settle does what the workers and autovacuum would have done as the archive grew.
func settle(ctx context.Context, a *app.App, data string, pool *pgxpool.Pool) error {
	once := func(name string, do func(context.Context) error) func() error {
		return func() error { return fillStep(ctx, pool, name, func() error { return do(ctx) }) }
	}
	run := func(sql string) func(context.Context) error {
		return func(ctx context.Context) error { return postgres.Done(pool.Exec(ctx, sql)) }
	}
	return postgres.InTurn(
		once("statistics", run("ANALYZE")),
		once("shortlists", a.Resources.Tidy),
		once("publications", a.Records.Restamp),
		once("texts", func(ctx context.Context) error { return addTexts(ctx, a, pool) }),
		func() error { return a.Resources.Tidy(ctx) },
		func() error { return addNewestFile(ctx, data, pool) },
		once("vacuum", run("VACUUM ANALYZE")),
	)
}

// addNewestFile lets the server know its store, in which it looks for one of the newest files.
func addNewestFile(ctx context.Context, data string, pool *pgxpool.Pool) error {
	name, store := "", filepath.Join(data, "files")
	err := pool.QueryRow(ctx, "SELECT name FROM archive_files ORDER BY id DESC LIMIT 1").Scan(&name)
	if err := cmp.Or(err, os.MkdirAll(store, 0o700)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(store, name), nil, 0o600)
}

// addTexts gives the portal's search something to find. The benchmark "search" has a million.
func addTexts(ctx context.Context, a *app.App, pool *pgxpool.Pool) error {
	rows, _ := pool.Query(ctx, "SELECT url FROM bench_sites WHERE n <= 100000 AND n % 5 = 0")
	urls, err := pgx.CollectRows(rows, pgx.RowTo[weburl.URL])
	words, random := newVocabulary(), rand.New(rand.NewPCG(3, 3))
	for batch := range slices.Chunk(urls, 1000) {
		err = cmp.Or(err, a.Search.Add(ctx, postgres.Map(batch, func(u weburl.URL) (r search.Reading) {
			r.Title, r.Body = words.phrase(random, 5), words.phrase(random, textWords)
			r.URL, r.At, r.MediaType, r.Contracted = u, sampleTime, "text/html", true
			r.Record.Offset = random.Int64()
			return r
		})))
	}
	return err
}

func (b bench) printSizes(ctx context.Context, pool *pgxpool.Pool) error {
	rows, _ := pool.Query(ctx, `
		SELECT format(E'%s\t%s\t%s MB\t%s',
			name, sum(n)::bigint, div(sum(size), 1e6), div(sum(size), sum(n)::bigint))
		FROM (
			SELECT regexp_replace(relname, '_\d+$', '') AS name, reltuples AS n,
				pg_total_relation_size(oid) AS size
			FROM pg_class WHERE relkind = 'r' AND reltuples > 50000 AND relname NOT LIKE 'bench%'
		) tables GROUP BY name ORDER BY sum(size) DESC`)
	lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
	fmt.Fprintf(b.out, "\ntable\trows\twith indexes\tbytes a row\n%s\n", strings.Join(lines, "\n"))
	return err
}

func (b bench) measurePages(ctx context.Context, v *visit) error {
	var rounds [][]timing
	for _, round := range []struct {
		name        string
		users       int
		pause, span time.Duration
	}{
		{"warming up", 2, 0, b.span / 6},
		{"with pauses", userCount, usersPause, b.span},
		{"without pauses", userCount, 0, b.span / 3},
	} {
		fmt.Fprintln(os.Stderr, round.name, "for", round.span)
		timings, err := v.browse(ctx, round.users, round.pause, round.span)
		if err != nil {
			return err
		}
		rounds = append(rounds, timings)
	}
	b.printPages(v, rounds[1], rounds[2])
	return nil
}
