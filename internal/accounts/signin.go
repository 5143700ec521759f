package accounts

import (
	"context"
	"encoding/hex"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// Credentials are an attempt to sign in.
type Credentials struct {
	Name     string `form:"name"`
	Password string `form:"password"`
	// From is the client's address, by which wrong guesses are counted.
	From string `form:"-"`
}

// SignIn starts a session.
func (d *Desk) SignIn(ctx context.Context, in Credentials) (_ Session, err error) {
	defer fault.Wrap(&err, "sign in")
	u, err := d.authenticate(ctx, in)
	if err != nil {
		return "", err
	}
	return d.startSession(ctx, db.New(d.pool), u.ID, SessionLife)
}

func (d *Desk) authenticate(ctx context.Context, in Credentials) (User, error) {
	q := db.New(d.pool)
	limits := in.limits()
	// Before the password is tried, so that guesses sent side by side count as well.
	if err := d.countAttempt(ctx, limits[:]...); err != nil {
		return User{}, err
	}
	row, err := q.UserByName(ctx, normalName(in.Name))
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return User{}, err
	}
	right, err := d.hasher.matches(ctx, in.Password, row.PasswordHash)
	if err != nil {
		return User{}, err
	}
	if !right || row.Disabled {
		return User{}, fault.Field("password", "wrong_credentials")
	}
	if err := q.ClearAttempts(ctx, limits[0].key); err != nil {
		return User{}, err
	}
	return userOf(row), q.ForgiveAttempt(ctx, []string{limits[1].key, limits[2].key})
}

// limits go from the narrowest to the widest, so one stranger cannot lock an
// account for its owner.
func (in Credentials) limits() [3]limit {
	// Hashed, since people type their password into the name field.
	name, from := hex.EncodeToString(secret.Hash(normalName(in.Name))), Network(in.From)
	return [3]limit{{name + " " + from, 5}, {from, 50}, {name, 50}}
}
