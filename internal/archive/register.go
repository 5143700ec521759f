package archive

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// The kinds of stored file.
const (
	kindArchive = "archive"
	kindLog     = "log"
)

// Register makes a stored WARC or ARC file known, and indexes its captures.
// Doing so again changes nothing. A damaged file is registered with the
// captures that could be read, and the result's Damage says what is wrong.
func (a *Archive) Register(ctx context.Context, tx pgx.Tx, f File) (_ File, err error) {
	defer fault.Wrap(&err, "register %s", f.Name)
	queries := db.New(tx)
	f, added, err := a.addFile(ctx, queries, f, kindArchive)
	if err != nil || !added {
		return f, err
	}
	return a.index(ctx, queries, f)
}

// RegisterLog is Register for a crawl log, which holds no captures.
func (a *Archive) RegisterLog(ctx context.Context, tx pgx.Tx, f File) (_ File, err error) {
	defer fault.Wrap(&err, "register %s", f.Name)
	f, _, err = a.addFile(ctx, db.New(tx), f, kindLog)
	return f, err
}

// addFile waits for any other transaction that is adding the same name, so
// that only one of them indexes the file.
func (a *Archive) addFile(
	ctx context.Context, queries *db.Queries, f File, kind string,
) (_ File, added bool, err error) {
	if err := a.checkStored(ctx, f); err != nil {
		return File{}, false, err
	}
	f.ID, err = queries.AddFile(ctx, db.AddFileParams{
		Name: f.Name, Kind: kind, Size: f.Size, SHA256: f.SHA256, AddedAt: a.clock.Now(),
	})
	if !errors.Is(err, pgx.ErrNoRows) {
		return f, err == nil, err
	}
	known, err := queries.FileByName(ctx, f.Name)
	if err != nil {
		return File{}, false, err
	}
	if known.SHA256 != f.SHA256 || known.Kind != kind {
		return File{}, false, ErrNameTaken
	}
	f.ID, f.Damage = known.ID, known.Damage
	return f, false, nil
}

func (a *Archive) checkStored(ctx context.Context, f File) error {
	stored, err := a.store.open(ctx, f.Name)
	if err != nil {
		return fmt.Errorf("look in the store: %w", err)
	}
	defer stored.Close()
	info, err := stored.Stat()
	if err == nil && info.Size() != f.Size {
		return fmt.Errorf("the stored file has %d bytes, not %d", info.Size(), f.Size)
	}
	return err
}
