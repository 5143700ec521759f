package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/store"
)

// A lost file is not fault.ErrNotFound, which would read as "never captured".
var errFileLost = errors.New("it is missing from the store; see `waadmin verify`")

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

// OpenFile reads a stored file that the database knows.
func (a *Archive) OpenFile(ctx context.Context, name string) (io.ReadSeekCloser, error) {
	content, err := a.open(ctx, File{Sum: store.Sum{Name: name}}, store.Span{})
	if err != nil {
		return nil, fmt.Errorf("open stored file %q: %w", name, err)
	}
	return content, nil
}

// OpenWhole opens a file wherever it lies, or else its second copy.
func (a *Archive) OpenWhole(ctx context.Context, f File) (io.ReadSeekCloser, error) {
	content, err := a.open(ctx, f, store.Span{})
	if err != nil {
		return nil, fmt.Errorf("open %q: %w", f.Name, err)
	}
	return content, nil
}
