package fixity

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Order starts a check at full speed for the workers, unless one is under way.
func (d *Desk) Order(ctx context.Context, by accounts.User) (id int64, err error) {
	defer fault.Wrap(&err, "order a check")
	err = pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		if id, err = d.order(ctx, tx, by); err != nil {
			return err
		}
		return postgres.Done(d.Queue.InsertTx(ctx, tx, orderedArgs{}, postgres.ChoreOptions()))
	})
	return id, err
}

func (d *Desk) order(ctx context.Context, tx db.DBTX, by accounts.User) (int64, error) {
	if err := by.May(accounts.Keep); err != nil {
		return 0, err
	}
	start := db.StartCheckParams{Actor: by.Actor().Name, Now: d.Clock.Now()}
	if err := db.New(tx).StartCheck(ctx, start); err != nil {
		return 0, err
	}
	return db.New(tx).OpenCheck(ctx, false)
}

// Verify is Order that does the work itself, or waits for whoever does.
func (d *Desk) Verify(
	ctx context.Context, by accounts.User, progress func(Check),
) (c Check, err error) {
	defer fault.Wrap(&err, "verify")
	id, err := d.order(ctx, d.Pool, by)
	for err == nil {
		err = postgres.Solo(ctx, d.Pool, orderedArgs{}.Kind(), func(ctx context.Context) error {
			return d.resume(ctx, false, progress)
		})
		if err != nil && !errors.Is(err, fault.ErrBusy) {
			break
		}
		if c, err = d.Check(ctx, id); err != nil || c.FinishedAt != nil {
			break
		}
		progress(c)
		select {
		case <-d.Clock.After(time.Second):
		case <-ctx.Done():
		}
	}
	return c, err
}

// Roll starts the rolling check if it is due, and works on it to its end.
func (d *Desk) Roll(ctx context.Context) error {
	if d.Interval == 0 {
		return nil
	}
	q, now := db.New(d.Pool), d.Clock.Now()
	due, err := q.IsDue(ctx, now.Add(-d.Interval))
	if due {
		err = q.StartCheck(ctx, db.StartCheckParams{Rolling: true, Actor: audit.System, Now: now})
	}
	if err != nil {
		return err
	}
	return d.resume(ctx, true, func(Check) {})
}

// resume goes on with the open check of that kind, if there is one.
func (d *Desk) resume(ctx context.Context, rolling bool, progress func(Check)) error {
	id, err := db.New(d.Pool).OpenCheck(ctx, rolling)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	c, err := d.Check(ctx, id)
	if err != nil {
		return err
	}
	err = d.Archive.EachFile(ctx, c.lastFileID, func(f archive.File) error {
		defer func() { progress(c) }()
		return d.step(ctx, &c, f)
	})
	if err == nil {
		err = d.finish(ctx, &c)
	}
	if err != nil && ctx.Err() == nil {
		return errors.Join(err, d.heldUp(ctx, c, err))
	}
	return err
}

func (d *Desk) step(ctx context.Context, c *Check, f archive.File) error {
	findings, err := d.examine(ctx, f, c.Rolling)
	if err != nil {
		return err
	}
	c.Files, c.Bytes, c.BytesLeft = c.Files+1, c.Bytes+f.Size, max(c.BytesLeft-f.Size, 0)
	c.Trouble = ""
	// A repair that was made is logged, even at a stop.
	ctx = context.WithoutCancel(ctx)
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		if err := d.note(ctx, tx, c, findings...); err != nil {
			return err
		}
		return db.New(tx).Advance(ctx, db.AdvanceParams{ID: c.ID, FileID: f.ID, Size: f.Size})
	})
}

func (d *Desk) finish(ctx context.Context, c *Check) error {
	if err := d.findUnknown(ctx, c); err != nil {
		return err
	}
	c.FinishedAt = new(d.Clock.Now())
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		// The first finding has been told of already.
		if c.Repaired+c.Faults > 1 {
			if err := d.Alarm(ctx, tx, *c); err != nil {
				return err
			}
		}
		return db.New(tx).FinishCheck(ctx, db.FinishCheckParams{ID: c.ID, Now: c.FinishedAt})
	})
}

func (d *Desk) heldUp(ctx context.Context, c Check, cause error) error {
	c.Trouble = archive.Printable(cause.Error())
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		isNew, err := db.New(tx).NoteTrouble(ctx, db.NoteTroubleParams{ID: c.ID, Trouble: c.Trouble})
		if isNew == 0 {
			return err
		}
		return d.Alarm(ctx, tx, c)
	})
}

func (d *Desk) findUnknown(ctx context.Context, c *Check) error {
	storing, err := d.Storing(ctx)
	if err != nil {
		return err
	}
	search := func(in store.Store, place Place) error {
		return d.Archive.EachUnknown(ctx, in, func(e store.Entry) error {
			// A job stores its file a moment before it registers it.
			if storing && strings.HasPrefix(e.Name, "run") && d.Clock.Since(e.Modified) < time.Hour {
				return nil
			}
			return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
				return d.note(ctx, tx, c, Finding{Kind: Unknown, Place: place, Name: e.Name})
			})
		})
	}
	first, second := d.Archive.Stores()
	if err := search(first, InStore); err != nil || second == nil {
		return err
	}
	return search(second, InSecond)
}
