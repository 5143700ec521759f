package accounts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Edit changes a user's details and roles, but never the sign-in name.
// Disabling an account ends its sessions and tokens, and voids its link.
func (d *Desk) Edit(ctx context.Context, by User, id int64, in Details) (err error) {
	defer fault.Wrap(&err, "edit user %d", id)
	if err := by.May(ManageAccounts); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		// Without the lock, two administrators could demote each other.
		if err := q.LockUsers(ctx); err != nil {
			return err
		}
		row, err := postgres.Found(q.UserByID(ctx, id))
		if err != nil {
			return err
		}
		old := userOf(row)
		u, err := update(ctx, q, old, in)
		if err != nil {
			return err
		}
		if err := d.afterEdit(ctx, tx, by, old, u); err != nil {
			return err
		}
		changes := audit.Diff(old.fields(), u.fields())
		return audit.WriteEdit(ctx, tx, d.entry(by, "user.edit", u, changes))
	})
}

func update(ctx context.Context, q *db.Queries, old User, in Details) (User, error) {
	if in.Version != old.Version {
		return User{}, fault.ErrConflict
	}
	in.Name = old.Name
	if err := in.check().Err(); err != nil {
		return User{}, err
	}
	row, err := q.UpdateUser(ctx, db.UpdateUserParams{
		ID: old.ID, FullName: in.FullName, Email: in.Email,
		Roles: roleNames(in.Roles), Disabled: in.Disabled,
	})
	return userOf(row), err
}

func (d *Desk) afterEdit(ctx context.Context, tx pgx.Tx, by, old, u User) error {
	if old.Can(ManageAccounts) && !u.Can(ManageAccounts) {
		another, err := db.New(tx).HasAdministrator(ctx)
		if err != nil {
			return err
		}
		if !another {
			return fault.Field("roles", "last_administrator")
		}
	}
	if u.Disabled {
		return d.shutOut(ctx, tx, by.Actor(), u)
	}
	return nil
}

// revokeAll ends a user's sessions, with their previews, and voids any link.
func revokeAll(ctx context.Context, q *db.Queries, id int64) error {
	if err := q.DeleteSessionsOf(ctx, id); err != nil {
		return err
	}
	return q.DeleteLinksOf(ctx, &id)
}
