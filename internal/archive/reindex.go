package archive

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// OrderReindex has every file indexed again, by the workers or by ReindexStale.
func (a *Archive) OrderReindex(ctx context.Context, by accounts.User) (err error) {
	defer fault.Wrap(&err, "order a new index")
	if err := by.May(accounts.Keep); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		if err := db.New(tx).MarkAllStale(ctx); err != nil {
			return err
		}
		_, err := a.config.Queue.InsertTx(ctx, tx, reindexArgs{}, postgres.ChoreOptions())
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{
			At: a.config.Clock.Now(), By: by.Actor(), Action: "archive.reindex", Subject: Object(),
		})
	})
}

// ReindexStale indexes each file that waits for it, and tells how that went. Readers
// see a file's old rows until its new ones commit.
func (a *Archive) ReindexStale(ctx context.Context, done func(File, error)) error {
	return a.eachFile(ctx, db.FilesAfterParams{OnlyStale: true}, func(f File) error {
		err := pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error { return a.In(tx).reindex(ctx, tx, f) })
		if ctx.Err() == nil {
			done(f, err)
		}
		return ctx.Err()
	})
}

func (a *Archive) reindex(ctx context.Context, tx pgx.Tx, f File) error {
	if stale, err := db.New(tx).LockFile(ctx, f.ID); !stale {
		return err
	}
	// The rows of a file that has rotted are better than those that it would give now.
	content, err := a.OpenFirst(ctx, f, store.Span{})
	if err != nil {
		return err
	}
	defer content.Close()
	if sum, err := store.Measure(ctx, f.Name, content); sum != f.Sum {
		return cmp.Or(err, store.ErrChanged)
	}
	if err := db.New(tx).ForgetFile(ctx, f.ID); err != nil {
		return err
	}
	return a.index(ctx, tx, f, func(int64) {})
}

// Adopt registers the files in the store that the database does not know, as after
// its loss, and tells how each went.
func (a *Archive) Adopt(ctx context.Context, done func(File, error)) error {
	return a.EachUnknown(ctx, a.config.Store, func(entry store.Entry) error {
		register := a.Register
		if strings.HasSuffix(entry.Name, ".log") {
			register = a.RegisterLog
		}
		f, err := a.measureStored(ctx, entry.Name)
		if err == nil {
			err = pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) (err error) {
				f, err = register(ctx, tx, f)
				return err
			})
		}
		if f.Name = entry.Name; ctx.Err() == nil {
			done(f, err)
		}
		return ctx.Err()
	})
}
