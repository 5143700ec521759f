package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// MaxRetried is how many jobs RetryFailed takes at once.
const MaxRetried = 1000

// Retry gives a job that has failed one more attempt, now.
func (d *Desk) Retry(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "retry job %d", id)
	if err := by.May(accounts.Keep); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.c.Pool, func(tx pgx.Tx) error {
		j, err := d.retry(ctx, tx, id)
		if err != nil {
			return err
		}
		return d.note(ctx, tx, by, "job.retry", audit.Change{Field: "job", To: j.Name()})
	})
}

// RetryFailed is Retry for the newest jobs that were given up, of one kind or of all.
func (d *Desk) RetryFailed(ctx context.Context, by accounts.User, kind string) (err error) {
	defer fault.Wrap(&err, "retry failed jobs")
	if err := by.May(accounts.Keep); err != nil {
		return err
	}
	found, err := d.c.Queue.JobList(ctx, Filter{Failed, kind}.params(0).First(MaxRetried))
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.c.Pool, func(tx pgx.Tx) error {
		retried := 0
		for _, row := range found.Jobs {
			if _, err := d.retry(ctx, tx, row.ID); err == nil {
				retried++
			} else if !overtaken(err) {
				return err
			}
		}
		if retried == 0 {
			return fault.ErrConflict
		}
		change := audit.Change{Field: "job", To: fmt.Sprint(retried, " × ", cmp.Or(kind, "*"))}
		return d.note(ctx, tx, by, "job.retry_failed", change)
	})
}

func (d *Desk) retry(ctx context.Context, tx pgx.Tx, id int64) (j Job, err error) {
	// The savepoint keeps the transaction alive after a clash.
	err = pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error {
		// Without the lock, a job that a worker finishes meanwhile would run twice.
		if _, err := tx.Exec(ctx, "SELECT FROM river_job WHERE id = $1 FOR UPDATE", id); err != nil {
			return err
		}
		if j, err = d.found(d.c.Queue.JobGetTx(ctx, tx, id)); err != nil || !j.CanRetry() {
			return cmp.Or(err, fault.ErrConflict)
		}
		return postgres.Done(d.c.Queue.JobRetryTx(ctx, tx, id))
	})
	if postgres.Clashes(err) { // Of some kinds only one may wait, and one does.
		err = fault.ErrConflict
	}
	return j, err
}

func overtaken(err error) bool {
	return errors.Is(err, fault.ErrConflict) || errors.Is(err, fault.ErrNotFound)
}

func (d *Desk) note(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, change audit.Change,
) error {
	return audit.Write(ctx, tx, audit.Entry{
		At: d.c.Clock.Now(), By: by.Actor(), Action: action, Subject: Object(),
		Changes: []audit.Change{change},
	})
}
