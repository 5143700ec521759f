package accounts

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// MoveIn makes an account that another system had, without a password or a link.
// An account of that name is given as it is, and added is false.
func (d *Desk) MoveIn(
	ctx context.Context, tx pgx.Tx, by User, in Details,
) (u User, added bool, err error) {
	defer fault.Wrap(&err, "move in user %q", in.Name)
	if err := by.May(ManageAccounts); err != nil {
		return User{}, false, err
	}
	q := db.New(tx)
	row, err := q.UserByName(ctx, normalName(in.Name))
	if !errors.Is(err, pgx.ErrNoRows) {
		return userOf(row), false, err
	}
	if err := in.check().Err(); err != nil {
		return User{}, false, err
	}
	if u, err = insertUser(ctx, tx, in, ""); err != nil {
		return User{}, false, err
	}
	if in.Disabled {
		row, err := q.UpdateUser(ctx, db.UpdateUserParams{
			ID: u.ID, FullName: u.FullName, Email: u.Email, Roles: roleNames(u.Roles), Disabled: true,
		})
		if u = userOf(row); err != nil {
			return User{}, false, err
		}
	}
	return u, true, audit.Write(ctx, tx, d.entry(by, "user.import", u, audit.Diff(nil, u.fields())))
}
