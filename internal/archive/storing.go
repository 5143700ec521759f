package archive

import (
	"context"
	"io"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Store copies a file into the store under its base name, and does not register it.
// Once it returns, the copy survives a loss of power. Storing the same content
// again is harmless; other content fails with store.ErrNameTaken.
func (a *Archive) Store(ctx context.Context, path string) (_ File, err error) {
	defer fault.Wrap(&err, "store %s", path)
	source, err := store.OpenPath(path, store.Span{})
	if err != nil {
		return File{}, err
	}
	defer source.Close()
	sum, err := store.Measure(ctx, filepath.Base(path), source)
	if err != nil {
		return File{}, err
	}
	return a.Put(ctx, sum, source)
}

// Put is Store for content that has been measured.
func (a *Archive) Put(ctx context.Context, sum store.Sum, content io.ReaderAt) (File, error) {
	if err := a.config.Store.Put(ctx, sum, io.NewSectionReader(content, 0, sum.Size)); err != nil {
		return File{}, err
	}
	return File{Sum: sum, Copied: a.TryCopy(ctx, sum, content)}, nil
}

// TryCopy gives a file to the second store. One that is away holds nothing
// up, since CopyOut catches up.
func (a *Archive) TryCopy(ctx context.Context, sum store.Sum, content io.ReaderAt) bool {
	if a.config.Second == nil {
		return false
	}
	err := a.CheckSecond(ctx)
	if err == nil {
		err = a.config.Second.Put(ctx, sum, io.NewSectionReader(content, 0, sum.Size))
	}
	if err != nil && ctx.Err() == nil {
		a.config.Log.WarnContext(ctx, "no second copy yet", "file", sum.Name, "error", err)
	}
	return err == nil
}

// CopyOut gives the second store each file that it has not been given.
func (a *Archive) CopyOut(ctx context.Context) error {
	if a.config.Second == nil {
		return nil
	}
	if err := a.CheckSecond(ctx); err != nil {
		return err
	}
	return a.eachFile(ctx, db.FilesAfterParams{OnlyUncopied: true}, func(f File) error {
		content, err := a.OpenFirst(ctx, f, store.Span{})
		if err != nil {
			a.config.Log.WarnContext(ctx, "no second copy yet", "file", f.Name, "error", err)
			return ctx.Err()
		}
		defer content.Close()
		if !a.TryCopy(ctx, f.Sum, content) {
			return ctx.Err()
		}
		return a.MarkCopied(ctx, f)
	})
}

// MarkCopied notes that the second store has the file.
func (a *Archive) MarkCopied(ctx context.Context, f File) error {
	return db.New(a.pool).MarkCopied(ctx, f.ID)
}

// Move notes where a file that was indexed in place lies now. An empty path is the store.
func (a *Archive) Move(ctx context.Context, f File, path string) error {
	return db.New(a.pool).SetPath(ctx, db.SetPathParams{ID: f.ID, Path: []byte(path)})
}

// Mend replaces a stored file with content of the same SHA-256, unless it is sound.
func (a *Archive) Mend(ctx context.Context, f File, good io.ReaderAt) (mended bool, _ error) {
	if stored, err := a.measureStored(ctx, f.Name); err == nil && stored.Sum == f.Sum {
		return false, nil
	}
	// One file in an empty mount point would let that pass for the store from then on.
	if err := a.CheckStore(ctx); err != nil && !a.HasFewFiles(ctx) {
		return false, err
	}
	return true, a.config.Store.Replace(ctx, f.Sum, io.NewSectionReader(good, 0, f.Size))
}
