package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
	"github.com/waadmin/waadmin/migrations"
)

// AsIs is an open database that has not been migrated: it may be empty, older or newer.
type AsIs struct {
	DB
	// Version is the server's major version.
	Version int

	config Config
}

// Unmade reports whether opening the database would first make a private cluster.
func (c Config) Unmade() (bool, error) {
	if c.URL != "" {
		return false, nil
	}
	exists, err := cluster.Exists(filepath.Join(c.DataDir, "postgres"))
	return !exists, err
}

// Attach is Open without the migrations.
func Attach(ctx context.Context, cfg Config) (*AsIs, error) {
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	db := &AsIs{config: cfg}
	if err := db.attach(ctx); err != nil {
		_ = db.Close() // The first error is the cause.
		return nil, err
	}
	return db, nil
}

func (db *AsIs) attach(ctx context.Context) error {
	config, err := db.locate(ctx, db.config)
	if err != nil {
		return err
	}
	conn, err := connect(ctx, config.ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if err := checkServer(conn); err != nil {
		return err
	}
	const major = "SELECT current_setting('server_version_num')::int / 10000"
	if err := conn.QueryRow(ctx, major).Scan(&db.Version); err != nil {
		return err
	}
	db.Pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	return err
}

// Schema says how far a database has been migrated. It is zero where there is no archive.
type Schema struct {
	Version int64 `json:"version"`
	Queue   int64 `json:"queue"`
	// Born is the time of the first migration. It tells one archive from another.
	Born time.Time `json:"born"`
}

// SchemaOf reads it.
func SchemaOf(ctx context.Context, on Handle) (s Schema, err error) {
	const (
		made = "SELECT to_regclass('goose_db_version') IS NOT NULL AND " +
			"to_regclass('river_migration') IS NOT NULL"
		versions = "SELECT max(version_id), min(tstamp), (SELECT max(version) FROM river_migration) " +
			"FROM goose_db_version"
	)
	var exists bool
	if err := on.QueryRow(ctx, made).Scan(&exists); !exists {
		return s, err
	}
	err = on.QueryRow(ctx, versions).Scan(&s.Version, &s.Born, &s.Queue)
	return s, err
}

// Compare says whether this binary would migrate the schema, or fails with ErrNewerSchema.
func (s Schema) Compare() (behind bool, _ error) {
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return false, err
	}
	known, err := goose.NumericComponent(names[len(names)-1])
	queue, queueErr := rivermigrate.New(riverpgxv5.New(nil), nil)
	if err := errors.Join(err, queueErr); err != nil {
		return false, err
	}
	knownQueue := int64(len(queue.AllVersions()))
	if s.Version > known || s.Queue > knownQueue {
		return false, fmt.Errorf("%w (its schema is at version %d.%d, this binary knows %d.%d)",
			ErrNewerSchema, s.Version, s.Queue, known, knownQueue)
	}
	return s.Version < known || s.Queue < knownQueue, nil
}

// IsEmpty reports whether the database has no table, but for those of extensions.
func (db *AsIs) IsEmpty(ctx context.Context) (empty bool, err error) {
	err = db.Pool.QueryRow(ctx, `SELECT NOT EXISTS (
		SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'p') AND n.nspname !~ '^(pg_|information_schema$)'
			AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e'))`,
	).Scan(&empty)
	return empty, err
}

// Reserve runs do while no waadmin can start on the database.
func (db *AsIs) Reserve(ctx context.Context, do func() error) error {
	conn, err := connect(ctx, db.Pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if err := lockMigrations(ctx, conn, db.config.Log); err != nil {
		return err
	}
	return do()
}
