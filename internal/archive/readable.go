package archive

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/system/store"
)

const readableSuffix = ".readable.warc.gz"

// registerReadable copies the records that cannot be opened by an offset, because
// they share a gzip stream or lie in a compressed ZIP entry, into a file beside f.
func (a *Archive) registerReadable(ctx context.Context, tx pgx.Tx, f File) (File, error) {
	name := f.Name + readableSuffix
	if known, err := a.FileNamed(ctx, name); !errors.Is(err, fault.ErrNotFound) {
		return known, err
	}
	readable, err := a.measureStored(ctx, name) // An attempt that broke off may have left it.
	if errors.Is(err, fs.ErrNotExist) {
		readable, err = a.storeReadable(ctx, f, name)
	}
	if err != nil {
		return File{}, err
	}
	return a.Register(ctx, tx, readable)
}

func (a *Archive) measureStored(ctx context.Context, name string) (f File, _ error) {
	content, err := a.config.Store.Open(ctx, name, store.Span{})
	if err != nil {
		return File{}, err
	}
	defer content.Close()
	f.Sum, err = store.Measure(ctx, name, content)
	return f, err
}

func (a *Archive) storeReadable(ctx context.Context, f File, name string) (File, error) {
	if err := os.MkdirAll(a.config.WorkDir, 0o750); err != nil {
		return File{}, err
	}
	copied := spool.New(a.config.WorkDir)
	defer copied.Discard()
	out := bufio.NewWriter(copied)
	err := a.walk(ctx, f, func(part wacz.Part) error { return a.copyUnreachable(ctx, out, part) })
	if err := cmp.Or(err, out.Flush()); err != nil {
		return File{}, err
	}
	sum, err := store.Measure(ctx, name, copied.Reader())
	if err != nil {
		return File{}, err
	}
	return a.Put(ctx, sum, copied.Reader())
}

func (a *Archive) copyUnreachable(ctx context.Context, w io.Writer, part wacz.Part) error {
	if part.Offset < 0 { // After damage the reader must be able to go back.
		unpacked := spool.New(a.config.WorkDir)
		defer unpacked.Discard()
		if _, err := io.Copy(unpacked, part.Content); err != nil {
			return err
		}
		part.Content = unpacked.Reader()
	}
	records, encoder := warc.NewReader(part.Content, part.Name, 0), new(warc.Encoder)
	defer records.Release()
	unreachable := func(length int64, damage error) bool {
		return (part.Offset < 0 || length == 0) && (damage == nil || warc.LeavesReadable(damage))
	}
	for ctx.Err() == nil {
		_, err := records.Next()
		if err == nil {
			err = encoder.Copy(w, records, a.config.WorkDir, unreachable)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, warc.ErrNotArchive) {
			return nil
		}
		if _, isDamage := errors.AsType[*warc.DamageError](err); err != nil && !isDamage {
			return err
		}
	}
	return ctx.Err()
}
