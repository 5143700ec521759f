package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/system/store"
)

// ErrOtherStore is for a store that answers, but without the archive's files.
var ErrOtherStore = errors.New("is not this archive's store, or is not mounted")

// CheckStore fails if the store holds none of the newest files that the database
// knows. It is then another one, or not mounted, and nothing may be added.
func (a *Archive) CheckStore(ctx context.Context) error {
	return a.check(ctx, a.config.Store, false)
}

// CheckSecond is CheckStore for the second store, if there is one.
func (a *Archive) CheckSecond(ctx context.Context) error {
	if a.config.Second == nil {
		return nil
	}
	return a.check(ctx, a.config.Second, true)
}

func (a *Archive) check(ctx context.Context, s store.Store, isSecond bool) error {
	names, err := db.New(a.pool).NewestFileNames(ctx, isSecond)
	if err != nil {
		return err
	}
	// Without any file, this still finds a store that does not answer.
	for _, name := range append(names, "probe") {
		content, err := s.Open(ctx, name, store.Span{Length: 1})
		if err == nil {
			return content.Close()
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if len(names) == 0 {
		return nil
	}
	return fmt.Errorf("%s %w: it lacks %s", s, ErrOtherStore, names[0])
}

// HasFewFiles reports whether all files may well be lost at once. A store that lacks
// them need then not be one that is not mounted.
func (a *Archive) HasFewFiles(ctx context.Context) bool {
	const few = 5
	totals, err := a.Totals(ctx)
	return err == nil && totals.Files <= few
}
