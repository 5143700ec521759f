package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/cluster"
	"github.com/waadmin/waadmin/migrations"
)

//go:embed fill/*.sql
var fillScripts embed.FS

// filledSchema is the migration for which the scripts are written. The later ones then run on the
// full database, as in an upgrade.
const filledSchema = 18

// fillTables loads the rows, without triggers and without syncing.
func fillTables(ctx context.Context, data string) (err error) {
	private, err := cluster.Join(
		ctx, cluster.Config{Dir: filepath.Join(data, "postgres"), Disposable: true},
	)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, private.Leave()) }()
	config, err := pgxpool.ParseConfig(private.URL(cluster.Database))
	if err != nil {
		return err
	}
	private.Configure(&config.ConnConfig.Config)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	sqlDB := stdlib.OpenDBFromPool(pool)
	defer sqlDB.Close()
	schema, err := goose.NewProvider(goose.DialectPostgres, sqlDB, migrations.Files)
	if err != nil {
		return err
	}
	return postgres.InTurn(
		func() error { return postgres.Done(schema.UpTo(ctx, filledSchema)) },
		func() error { return loadStep(ctx, pool, "resources", copyResources) },
		func() error { return runScripts(ctx, pool) },
		// What the manual asks of an archive of this size. It holds from the next start on.
		func() error {
			return postgres.Done(pool.Exec(ctx, "ALTER SYSTEM SET shared_buffers = '2GB'"))
		},
	)
}

func runScripts(ctx context.Context, pool *pgxpool.Pool) error {
	names, err := fs.Glob(fillScripts, "fill/*.sql")
	for i := 0; i < len(names) && err == nil; i++ {
		err = loadStep(ctx, pool, names[i], func(ctx context.Context, tx pgx.Tx) error {
			script, err := fillScripts.ReadFile(names[i])
			if err != nil {
				return err
			}
			return postgres.Done(tx.Exec(ctx, string(script)))
		})
	}
	return err
}

// fillStep does a step once for a folder, so that a fill that was stopped goes on.
func fillStep(ctx context.Context, on postgres.Handle, name string, do func() error) error {
	const steps = "CREATE TABLE IF NOT EXISTS bench_steps (name text PRIMARY KEY)"
	if _, err := on.Exec(ctx, steps); err != nil {
		return err
	}
	done, err := on.Exec(ctx, "SELECT FROM bench_steps WHERE name = $1", name)
	if err != nil || done.RowsAffected() > 0 {
		return err
	}
	if err := timed(name, do); err != nil {
		return err
	}
	return postgres.Done(on.Exec(ctx, "INSERT INTO bench_steps VALUES ($1)", name))
}

// loadStep is such a step in a transaction without triggers.
func loadStep(
	ctx context.Context, pool *pgxpool.Pool, name string, do func(context.Context, pgx.Tx) error,
) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		const settings = "SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '256MB'"
		if _, err := tx.Exec(ctx, settings); err != nil {
			return err
		}
		return fillStep(ctx, tx, name, func() error { return do(ctx, tx) })
	})
}

func timed(name string, do func() error) error {
	start := time.Now()
	if err := do(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Fprintf(os.Stderr, "%s: %.0f s\n", name, time.Since(start).Seconds())
	return nil
}
