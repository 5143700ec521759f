// Package archive keeps archive files and the index of their captures. Files
// never change, and the index can be made again from them. It decides nothing
// about who may see a capture.
package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Archive is a store of files together with their index.
type Archive struct {
	pool  postgres.Handle
	store *Folder
	clock clockwork.Clock
}

// New makes an archive whose files lie in store.
func New(pool *pgxpool.Pool, store *Folder, clock clockwork.Clock) *Archive {
	return &Archive{pool: pool, store: store, clock: clock}
}

// In is the archive as a transaction sees it.
func (a *Archive) In(tx pgx.Tx) *Archive {
	return &Archive{pool: tx, store: a.store, clock: a.clock}
}

// File is a stored file. Registering it fills in ID and Damage.
type File struct {
	ID     int64
	Name   string
	Size   int64
	SHA256 string // In hexadecimal.
	Damage string // What could not be indexed, with offsets. Empty for a sound file.
}

// Store copies a file into the store under its base name, without touching the
// database. Once it returns, the copy survives a loss of power. Storing the
// same content again is harmless; other content fails with ErrNameTaken.
func (a *Archive) Store(ctx context.Context, path string) (_ File, err error) {
	defer fault.Wrap(&err, "store %s", path)
	source, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer source.Close()
	return a.store.put(ctx, filepath.Base(path), source)
}

// OpenFile reads a stored file that the database knows.
func (a *Archive) OpenFile(ctx context.Context, name string) (io.ReadSeekCloser, error) {
	file, err := a.openKnown(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("open stored file %q: %w", name, err)
	}
	return file, nil
}

// openKnown takes a name from the database, so a missing file is a loss, and
// not fault.ErrNotFound.
func (a *Archive) openKnown(ctx context.Context, name string) (*os.File, error) {
	file, err := a.store.open(ctx, name)
	if errors.Is(err, fault.ErrNotFound) {
		err = errFileLost
	}
	return file, err
}

// CheckStore fails if the store holds none of the newest files that the database
// knows. It is then another folder, or not mounted, and nothing may be added.
func (a *Archive) CheckStore(ctx context.Context) error {
	names, err := db.New(a.pool).NewestFileNames(ctx)
	if err != nil || len(names) == 0 {
		return err
	}
	for _, name := range names {
		if file, err := a.store.open(ctx, name); err == nil {
			return file.Close()
		}
	}
	return fmt.Errorf("%s is not this archive's store, or is not mounted: it lacks %s",
		a.store.dir, names[0])
}

// Totals is the size of the archive. Crawl logs are not counted.
type Totals struct {
	Files, Bytes, Captures int64
}

// Totals adds up the registered files, without reading the index.
func (a *Archive) Totals(ctx context.Context) (Totals, error) {
	row, err := db.New(a.pool).Totals(ctx)
	if err != nil {
		return Totals{}, fmt.Errorf("add up the archive: %w", err)
	}
	return Totals(row), nil
}
