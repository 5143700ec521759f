package ingest

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// index registers a Stored file, whole or not at all.
func (d *Desk) index(ctx context.Context, in Ingest, tell func(done, size int64)) (Ingest, error) {
	progress := func(done int64) {
		if tell != nil {
			tell(done, in.File.Size)
		}
		// The figure is only shown.
		_ = db.New(d.Pool).NoteProgress(ctx, db.NoteProgressParams{ID: in.ID, Indexed: done})
	}
	settled := in
	err := pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) (err error) {
		if err := db.New(tx).LockContent(ctx, in.File.SHA256); err != nil {
			return err
		}
		settled.State, settled.Detail = Taken, ""
		settled.File, err = d.Archive.In(tx).FileHolding(ctx, in.File.SHA256)
		if errors.Is(err, fault.ErrNotFound) {
			settled.File, err = d.Archive.RegisterWatched(ctx, tx, in.File, progress)
		} else if settled.File.Name != in.File.Name {
			settled.State = Duplicate
		}
		if err != nil {
			return err
		}
		return settled.save(ctx, tx)
	})
	if err == nil || ctx.Err() != nil {
		return settled, err
	}
	if archive.CauseOf(err) != archive.Damaged || errors.Is(err, store.ErrNameTaken) {
		in.refuse(err)
		return in, in.save(ctx, d.Pool)
	}
	if in.Detail = archive.Printable(err.Error()); in.ID != 0 {
		err = errors.Join(err, in.save(ctx, d.Pool))
	}
	return in, err
}

// IndexStored indexes the files that wait for it, also those that come meanwhile.
func (d *Desk) IndexStored(ctx context.Context) (failures error) {
	for last := int64(0); ; {
		ids, err := db.New(d.Pool).StoredIngests(ctx)
		ids = slices.DeleteFunc(ids, func(id int64) bool { return id <= last })
		if err != nil || len(ids) == 0 {
			return errors.Join(failures, err)
		}
		if err := d.Archive.CheckStore(ctx); err != nil {
			return err
		}
		err = postgres.Each(ctx, ids, d.load, func(in Ingest) error {
			_, err := d.index(ctx, in, nil)
			last, failures = in.ID, errors.Join(failures, err)
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
}
