// Package postgres opens the archive's database and keeps its schema current.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

// Config says where the database is.
type Config struct {
	// URL names a server of the operator's own. Without it, the private
	// cluster under DataDir is used.
	URL     string
	DataDir string
	// Log may be nil.
	Log *slog.Logger
}

// DB is an open database whose schema matches this binary.
type DB struct {
	Pool *pgxpool.Pool

	private *cluster.Cluster
}

// Open connects to the database and migrates it. The context limits only the
// opening: the database stays usable until Close.
func Open(ctx context.Context, cfg Config) (*DB, error) {
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	db := &DB{}
	if err := db.open(ctx, cfg); err != nil {
		_ = db.Close() // The first error is the cause.
		return nil, err
	}
	return db, nil
}

func (db *DB) open(ctx context.Context, cfg Config) error {
	config, err := db.locate(ctx, cfg)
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
	if db.Pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
		return err
	}
	return migrate(ctx, conn, db.Pool, cfg.Log)
}

// locate says how to reach the database, joining the private cluster if that
// is where it lies.
func (db *DB) locate(ctx context.Context, cfg Config) (*pgxpool.Config, error) {
	if cfg.URL != "" {
		return poolConfig(cfg.URL)
	}
	if cfg.DataDir == "" {
		return nil, errors.New("open the database: give --database-url or --data")
	}
	var err error
	dir := filepath.Join(cfg.DataDir, "postgres")
	if db.private, err = cluster.Join(ctx, cluster.Config{Dir: dir, Log: cfg.Log}); err != nil {
		return nil, err
	}
	config, err := poolConfig(db.private.URL(cluster.Database))
	if err != nil {
		return nil, err
	}
	db.private.Configure(&config.ConnConfig.Config)
	return config, nil
}

// Close waits for the connections in use, and stops the private cluster unless
// another process is using it.
func (db *DB) Close() error {
	if db.Pool != nil {
		db.Pool.Close()
	}
	if db.private == nil {
		return nil
	}
	return db.private.Leave()
}
