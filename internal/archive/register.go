package archive

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Register makes a stored WARC, ARC or WACZ file known, and indexes its captures.
// Doing so again changes nothing. A damaged file is registered with the captures
// that could be read, and with its problems.
func (a *Archive) Register(ctx context.Context, tx pgx.Tx, f File) (File, error) {
	return a.RegisterWatched(ctx, tx, f, func(int64) {})
}

// RegisterWatched is Register that says now and then how many bytes are indexed.
func (a *Archive) RegisterWatched(
	ctx context.Context, tx pgx.Tx, f File, progress func(int64),
) (_ File, err error) {
	defer fault.Wrap(&err, "register %s", f.Name)
	a = a.In(tx)
	f, added, err := a.addFile(ctx, f, kindArchive)
	if err != nil || !added {
		return f, err
	}
	if err := a.index(ctx, tx, f, progress); err != nil {
		return File{}, err
	}
	return a.File(ctx, f.ID)
}

// RegisterLog is Register for a crawl log, which holds no captures.
func (a *Archive) RegisterLog(ctx context.Context, tx pgx.Tx, f File) (_ File, err error) {
	defer fault.Wrap(&err, "register %s", f.Name)
	f, _, err = a.In(tx).addFile(ctx, f, kindLog)
	return f, err
}

// addFile waits for any other transaction that is adding the same name, so
// that only one of them indexes the file.
func (a *Archive) addFile(
	ctx context.Context, f File, kind string,
) (_ File, added bool, err error) {
	if err := a.checkStored(ctx, f); err != nil {
		return File{}, false, err
	}
	f.ID, err = db.New(a.pool).AddFile(ctx, db.AddFileParams{
		Name: f.Name, Kind: kind, Size: f.Size, SHA256: f.SHA256, Path: []byte(f.Path),
		Copied: f.Copied, AddedAt: a.config.Clock.Now(),
	})
	if !errors.Is(err, pgx.ErrNoRows) {
		return f, err == nil, err
	}
	known, err := a.FileNamed(ctx, f.Name)
	if err == nil && (known.Sum != f.Sum || known.IsLog != (kind == kindLog)) {
		return File{}, false, store.ErrNameTaken
	}
	return known, false, err
}

func (a *Archive) checkStored(ctx context.Context, f File) error {
	stored, err := a.OpenFirst(ctx, f, store.Span{})
	if err != nil {
		return fmt.Errorf("look in the store: %w", err)
	}
	defer stored.Close()
	if stored.Size() != f.Size {
		return fmt.Errorf("%w: it has %d bytes, not %d", store.ErrChanged, stored.Size(), f.Size)
	}
	return nil
}
