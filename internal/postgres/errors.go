package postgres

import (
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/waadmin/waadmin/internal/fault"
)

// Found passes on the outcome of a query for one row, with the lack of that
// row as fault.ErrNotFound.
func Found[T any](row T, err error) (T, error) {
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.ErrNotFound
	}
	return row, err
}

// Violates reports whether err is a breach of the named constraint.
func Violates(err error, constraint string) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.ConstraintName == constraint
}

// One is Found for a loader of several objects that was asked for one.
func One[T any](items []T, err error) (item T, _ error) {
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, fault.ErrNotFound
	}
	return items[0], nil
}

// Changed passes on the outcome of an update that names the version it
// expects, with the lack of such a row as fault.ErrConflict.
func Changed(rows int64, err error) error {
	if err == nil && rows == 0 {
		return fault.ErrConflict
	}
	return err
}

// Done keeps only the error of a call.
func Done[T any](_ T, err error) error { return err }

// Clashes reports whether a row could not be written since its twin has come, or its owner
// has gone.
func Clashes(err error) bool {
	const missingOwner, twin = "23503", "23505"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failure.Code == missingOwner || failure.Code == twin)
}
