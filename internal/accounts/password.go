package accounts

import (
	"context"
	"errors"
	"maps"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// newHash hashes a new password, unless it or the rest of its form is bad.
func (d *Desk) newHash(
	ctx context.Context, password string, problems fault.Invalid,
) (string, error) {
	maps.Copy(problems, fault.Check(struct {
		Password string `form:"password" validate:"min=8,max=500"`
	}{password}))
	if err := problems.Err(); err != nil {
		return "", err
	}
	return d.hasher.hash(ctx, password)
}

// PasswordChange is a user's change of their own password.
type PasswordChange struct {
	Current  string `form:"current_password"`
	Password string `form:"password"`
	// From is the client's address, by which wrong guesses are counted.
	From string `form:"-"`
}

// ChangePassword ends all of the user's sessions, and starts a new one.
func (d *Desk) ChangePassword(
	ctx context.Context, u User, in PasswordChange,
) (s Session, err error) {
	defer fault.Wrap(&err, "change password of %q", u.Name)
	_, err = d.authenticate(ctx, Credentials{Name: u.Name, Password: in.Current, From: in.From})
	if _, wrong := errors.AsType[fault.Invalid](err); wrong {
		return "", fault.Field("current_password", "wrong_password")
	}
	if err != nil {
		return "", err
	}
	hash, err := d.newHash(ctx, in.Password, fault.Invalid{})
	if err != nil {
		return "", err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		s, err = d.setPassword(ctx, tx, u, hash)
		return err
	})
	return s, err
}

func (d *Desk) setPassword(ctx context.Context, tx pgx.Tx, u User, hash string) (Session, error) {
	q := db.New(tx)
	if err := q.SetPassword(ctx, db.SetPasswordParams{ID: u.ID, PasswordHash: hash}); err != nil {
		return "", err
	}
	if err := revokeAll(ctx, q, u.ID); err != nil {
		return "", err
	}
	if err := audit.Write(ctx, tx, d.entry(u, "user.password", u, nil)); err != nil {
		return "", err
	}
	return d.startSession(ctx, q, u.ID, SessionLife)
}
