package backup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// wantedFile is the list of files until they have been copied.
const wantedFile = "wanted.jsonl"

// copyDatabase takes the dump and the list of files from one snapshot. A file is stored
// before the database learns of it and never changes, so the files can follow at leisure.
func (t *taking) copyDatabase(ctx context.Context) (err error) {
	db, err := postgres.Attach(ctx, t.Database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, db.Pool, options, func(tx pgx.Tx) (err error) {
		t.manifest.TakenAt = t.Clock.Now().UTC().Truncate(time.Second)
		if t.manifest.Schema, err = postgres.SchemaOf(ctx, tx); err != nil {
			return err
		}
		return postgres.InTurn(
			func() error { return t.follow(t.manifest.Schema) },
			func() error { return t.copyKey(ctx, tx) },
			func() error { return t.listFiles(ctx, tx) },
			func() error { return t.dump(ctx, db, tx) },
		)
	})
}

func (t *taking) copyKey(ctx context.Context, tx pgx.Tx) error {
	if err := t.Key.Check(); !errors.Is(err, fs.ErrNotExist) {
		return t.Key.CopyTo(secret.KeyFile(t.draft(keyFile)))
	}
	var needed bool
	const query = "SELECT EXISTS (SELECT FROM profiles WHERE sealed IS NOT NULL)"
	if err := tx.QueryRow(ctx, query).Scan(&needed); !needed {
		return err
	}
	if !t.SkipLost {
		return errors.New("the key " + string(t.Key) + " is missing, and profiles need it: " +
			"name it with --secrets-key, or use --skip-lost")
	}
	t.Warn("the key %s is missing, so this backup's profiles cannot be opened", t.Key)
	return nil
}

func (t *taking) listFiles(ctx context.Context, tx pgx.Tx) error {
	return writeList(t.draft(wantedFile), func(add func(entry) error) error {
		var e entry
		rows, _ := tx.Query(ctx, "SELECT id, name, size, sha256, path FROM archive_files ORDER BY name")
		columns := []any{&e.ID, &e.Name, &e.Size, &e.SHA256, &e.Path}
		return postgres.Done(pgx.ForEachRow(rows, columns, func() error {
			t.manifest.Known.add(e.Size)
			return add(e)
		}))
	})
}

func (t *taking) dump(ctx context.Context, db *postgres.AsIs, tx pgx.Tx) error {
	dumper, err := postgres.Dumper(ctx, db.Version)
	if err != nil {
		return err
	}
	if t.manifest.Dumper = dumper.Version; dumper.Version > db.Version {
		t.Warn("pg_dump is newer than the server, so this backup restores only into "+
			"PostgreSQL %d or later", dumper.Version)
	}
	var snapshot string
	const export = "SELECT pg_export_snapshot(), " +
		"set_config('idle_in_transaction_session_timeout', '0', true)"
	if err := tx.QueryRow(ctx, export).Scan(&snapshot, nil); err != nil {
		return err
	}
	return writeFile(t.draft(dumpFile), func(file *os.File) error {
		defer t.growth(Dumping, file)()
		return db.Dump(ctx, dumper, snapshot, file)
	})
}
