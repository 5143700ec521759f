package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Options say how a file is taken.
type Options struct {
	// InPlace indexes the file where it lies, and stores no copy but the second.
	InPlace bool
	// Progress, if set, is told how many of the file's bytes are indexed.
	Progress func(done, size int64)
}

// Take takes in the file at a path. A file that the archive cannot use comes back as
// Refused; an error means that the archive itself failed, and a later call goes on.
func (d *Desk) Take(
	ctx context.Context, by accounts.User, path string, o Options,
) (_ Ingest, err error) {
	defer fault.Wrap(&err, "ingest %s", path)
	if err := by.May(accounts.Harvest); err != nil {
		return Ingest{}, err
	}
	return d.take(ctx, Ingest{Origin: Command, By: by.Actor().Name, Source: path}, o)
}

func (d *Desk) take(ctx context.Context, in Ingest, o Options) (_ Ingest, err error) {
	if in.Source, err = filepath.Abs(in.Source); err != nil {
		return in, err
	}
	in.InPlace, in.At = o.InPlace, d.Clock.Now()
	if info, err := os.Stat(in.Source); err == nil {
		in.File.Size, in.modified = info.Size(), info.ModTime().UnixNano()
	}
	earlier, err := d.earlier(ctx, in)
	switch {
	case err != nil:
		return in, err
	case earlier.State == Stored:
		return d.index(ctx, earlier, o.Progress)
	case earlier.File.ID != 0 && (earlier.File.Path == in.Source || d.isStored(ctx, earlier.File)):
		earlier.State, earlier.Detail = Duplicate, ""
		return earlier, nil
	}
	if err = d.receivePath(ctx, &in); in.State == Refused && in.Detail == earlier.Detail {
		return earlier, err
	}
	if err != nil {
		return in, err
	}
	// No worker could go on with a file that lies in place, so it is not noted as waiting.
	if in.State != Stored || !in.InPlace {
		err = in.save(ctx, d.Pool)
	}
	if err != nil || in.State != Stored {
		return in, err
	}
	return d.index(ctx, in, o.Progress)
}

func (d *Desk) isStored(ctx context.Context, f archive.File) bool {
	content, err := d.Archive.OpenFirst(ctx, f, store.Span{})
	return err == nil && content.Close() == nil && f.Path == "" && content.Size() == f.Size
}

// earlier finds the file by its path, size and time, which spares reading terabytes
// again, unless a check has found its stored copy bad since.
func (d *Desk) earlier(ctx context.Context, in Ingest) (Ingest, error) {
	id, err := db.New(d.Pool).EarlierIngest(ctx, db.EarlierIngestParams{
		Source: []byte(in.Source), Size: in.File.Size, ModifiedNs: in.modified, InPlace: in.InPlace,
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return Ingest{}, nil
	} else if err != nil {
		return Ingest{}, err
	}
	return postgres.One(d.load(ctx, []int64{id}))
}

func (d *Desk) receivePath(ctx context.Context, in *Ingest) error {
	content, err := store.OpenPath(in.Source, store.Span{})
	if err != nil {
		in.refuse(err)
		return nil
	}
	defer content.Close()
	return d.receive(ctx, in, content.SectionReader)
}

// MaxUploadBytes is the most that one upload may have.
const MaxUploadBytes = 50_000_000_000

// Receive stores an uploaded file, and leaves its indexing to the workers.
func (d *Desk) Receive(
	ctx context.Context, by accounts.User, name string, content io.Reader,
) (in Ingest, err error) {
	defer fault.Wrap(&err, "take the upload %q", name)
	if err := cmp.Or(by.May(accounts.Harvest), os.MkdirAll(d.WorkDir, 0o750)); err != nil {
		return in, err
	}
	held := spool.New(d.WorkDir)
	defer held.Discard()
	if _, err := io.Copy(held, content); err != nil {
		return in, err
	}
	in = Ingest{
		Origin: Upload, By: by.Actor().Name, Source: archive.Printable(name), At: d.Clock.Now(),
	}
	in.File.Size = held.Size()
	// The file has arrived, and is not lost to a browser that stops waiting.
	ctx = context.WithoutCancel(ctx)
	if err := d.receive(ctx, &in, held.Reader()); err != nil {
		return in, err
	}
	return in, pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		if err := in.save(ctx, tx); err != nil || in.State != Stored {
			return err
		}
		return postgres.Done(d.Queue.InsertTx(ctx, tx, indexArgs{}, postgres.ChoreOptions()))
	})
}
