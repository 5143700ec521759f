package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/migrations"
)

// ErrNewerSchema means that a later release has migrated the database.
var ErrNewerSchema = errors.New("the database is newer than this waadmin")

// migrationLock is the advisory lock's key: "waadmin" in ASCII.
const migrationLock int64 = 0x77_61_61_64_6d_69_6e

// migrate brings River's tables and ours up to date. Its lock is held by conn,
// and lasts until that is closed.
func migrate(
	ctx context.Context, conn *pgx.Conn, pool *pgxpool.Pool, log *slog.Logger,
) (err error) {
	defer fault.Wrap(&err, "migrate the database")
	if err := lockMigrations(ctx, conn, log); err != nil {
		return err
	}
	queue, err := rivermigrate.New(riverpgxv5.New(pool),
		&rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	sqlDB := stdlib.OpenDBFromPool(pool)
	defer sqlDB.Close()
	schema, err := goose.NewProvider(goose.DialectPostgres, sqlDB, migrations.Files)
	if err != nil {
		return err
	}
	if err := refuseNewer(ctx, conn, schema, queue.AllVersions()); err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	applied, err := schema.Up(ctx)
	if len(applied) > 0 {
		log.InfoContext(ctx, "database migrated", "schema", applied[len(applied)-1].Source.Version)
	}
	return err
}

// lockMigrations polls, because a statement that waited for the lock would
// deadlock with a CREATE INDEX CONCURRENTLY of the process that holds it.
func lockMigrations(ctx context.Context, conn *pgx.Conn, log *slog.Logger) error {
	slow := time.After(2 * time.Second)
	for {
		var locked bool
		err := conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1)", migrationLock).Scan(&locked)
		if err != nil || locked {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-slow:
			log.WarnContext(ctx, "waiting for another waadmin to finish migrating the database")
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func refuseNewer(
	ctx context.Context, conn *pgx.Conn, schema *goose.Provider, queue []rivermigrate.Migration,
) error {
	const format = "%w (its %s is at version %d, this binary knows %d): upgrade waadmin"
	current, known, err := schema.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf(format, ErrNewerSchema, "schema", current, known)
	}
	if current, err = queueVersion(ctx, conn); err != nil {
		return err
	}
	if known = int64(queue[len(queue)-1].Version); current > known {
		return fmt.Errorf(format, ErrNewerSchema, "job queue", current, known)
	}
	return nil
}

// queueVersion reads River's table itself: River cannot list a version that it does not know.
func queueVersion(ctx context.Context, conn *pgx.Conn) (version int64, err error) {
	const query = "SELECT coalesce(max(version), 0) FROM river_migration WHERE line = 'main'"
	const undefinedTable, undefinedColumn = "42P01", "42703"
	err = conn.QueryRow(ctx, query).Scan(&version)
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if ok && (refusal.Code == undefinedTable || refusal.Code == undefinedColumn) {
		return 0, nil // The first migration has not run, or was interrupted.
	}
	return version, err
}
