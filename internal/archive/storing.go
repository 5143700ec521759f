package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/store"
)

// ErrOtherStore is for a store that answers, but without the archive's files.
var ErrOtherStore = errors.New("is not this archive's store, or is not mounted")

// A lost file is not fault.ErrNotFound, which would read as "never captured".
var errFileLost = errors.New("it is missing from the store; see `waadmin verify`")

// Store copies a file into the store under its base name, and needs no database.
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

// OpenFirst reads a file's first copy, which lies in the store or in place.
func (a *Archive) OpenFirst(ctx context.Context, f File, part store.Span) (*store.Content, error) {
	if f.Path != "" {
		return store.OpenPath(f.Path, part)
	}
	return a.config.Store.Open(ctx, f.Name, part)
}

// open turns to the second copy where the first cannot be opened.
func (a *Archive) open(ctx context.Context, f File, part store.Span) (*store.Content, error) {
	if a.fromSecond {
		return a.config.Second.Open(ctx, f.Name, part)
	}
	content, err := a.OpenFirst(ctx, f, part)
	if err != nil && a.config.Second != nil {
		if second, err := a.config.Second.Open(ctx, f.Name, part); err == nil {
			return second, nil
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errFileLost
	}
	return content, err
}

// eitherCopy has read try the second copy where the first proves to be damaged.
func (a *Archive) eitherCopy(read func(*Archive) error) error {
	err := read(a)
	if err == nil || a.config.Second == nil || a.fromSecond || !IsDamage(err) {
		return err
	}
	if read(&Archive{config: a.config, pool: a.pool, fromSecond: true}) == nil {
		return nil
	}
	return err
}

// IsDamage reports whether a capture could not be read because of the state of its file.
func IsDamage(err error) bool {
	_, isDamage := errors.AsType[*warc.DamageError](err)
	return isDamage || errors.Is(err, errFileLost) || errors.Is(err, errWrongRecord) ||
		errors.Is(err, warc.ErrCutShort) || errors.Is(err, warc.ErrNotArchive)
}

// Mend replaces a stored file with content of the same SHA-256, unless it is sound.
func (a *Archive) Mend(ctx context.Context, f File, good io.ReaderAt) (mended bool, _ error) {
	if stored, err := a.measureStored(ctx, f.Name); err == nil && stored.Sum == f.Sum {
		return false, nil
	}
	return true, a.config.Store.Replace(ctx, f.Sum, io.NewSectionReader(good, 0, f.Size))
}

// OpenFile reads a stored file that the database knows.
func (a *Archive) OpenFile(ctx context.Context, name string) (io.ReadSeekCloser, error) {
	content, err := a.open(ctx, File{Sum: store.Sum{Name: name}}, store.Span{})
	if err != nil {
		return nil, fmt.Errorf("open stored file %q: %w", name, err)
	}
	return content, nil
}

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
