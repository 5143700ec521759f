package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/waadmin/waadmin/internal/fault"
)

// Handle is a pool or a transaction. On a transaction, Begin makes a savepoint.
type Handle interface {
	Begin(ctx context.Context) (pgx.Tx, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	CopyFrom(context.Context, pgx.Identifier, []string, pgx.CopyFromSource) (int64, error)
}

// Rehearse runs do in a transaction that is never committed.
func Rehearse(ctx context.Context, on Handle, do func(pgx.Tx) error) error {
	tx, err := on.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // A failed rollback closes the connection.
	return do(tx)
}

// InTurn runs steps until one fails.
func InTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// Briefly runs do in a transaction that gives up with fault.ErrBusy rather than
// wait long for a lock. Waiters behind an import would otherwise use up the pool.
func Briefly(ctx context.Context, on Handle, do func(pgx.Tx) error) error {
	err := pgx.BeginFunc(ctx, on, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SET LOCAL lock_timeout = '5s'"); err != nil {
			return err
		}
		return do(tx)
	})
	const lockNotAvailable, deadlock = "55P03", "40P01"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if ok && (failure.Code == lockNotAvailable || failure.Code == deadlock) {
		return fault.ErrBusy
	}
	return err
}

// Alone runs do in a transaction while no other of that name runs. It holds no
// connection while it waits, and after five seconds gives up with fault.ErrBusy.
func Alone(ctx context.Context, on Handle, name string, do func(pgx.Tx) error) error {
	const pause, tries = 50 * time.Millisecond, 100
	for range tries {
		mine := false
		err := Briefly(ctx, on, func(tx pgx.Tx) error {
			const lock = "SELECT pg_try_advisory_xact_lock(hashtext($1))"
			if err := tx.QueryRow(ctx, lock, name).Scan(&mine); !mine {
				return err
			}
			return do(tx)
		})
		if mine || err != nil {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fault.ErrBusy
}
