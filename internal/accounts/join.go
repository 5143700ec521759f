package accounts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// Joining is what the holder of a link fills in. Only the first administrator
// chooses a name.
type Joining struct {
	Name     string `form:"name"`
	FullName string `form:"full_name"`
	Password string `form:"password"`
}

// Join uses a link up: it sets the password, and signs its owner in.
func (d *Desk) Join(ctx context.Context, token string, in Joining) (s Session, err error) {
	defer fault.Wrap(&err, "use one-time link")
	owner, err := d.linkOwner(ctx, db.New(d.pool), token)
	if err != nil {
		return "", err
	}
	first := Details{Name: in.Name, FullName: in.FullName, Roles: []Role{Administrator}}
	problems := fault.Invalid{}
	if owner.ID == 0 {
		problems = first.check()
	}
	hash, err := d.newHash(ctx, in.Password, problems)
	if err != nil {
		return "", err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if owner, err = d.claimLink(ctx, tx, token, first); err != nil {
			return err
		}
		s, err = d.setPassword(ctx, tx, owner, hash)
		return err
	})
	return s, err
}

// claimLink looks at the link again under a lock, so that of two requests
// with one link only the first succeeds.
func (d *Desk) claimLink(
	ctx context.Context, tx pgx.Tx, token string, first Details,
) (User, error) {
	q := db.New(tx)
	if err := q.LockUsers(ctx); err != nil {
		return User{}, err
	}
	u, err := d.linkOwner(ctx, q, token)
	if err != nil || u.ID != 0 {
		return u, err
	}
	if u, err = insertUser(ctx, tx, first, ""); err != nil {
		return User{}, err
	}
	if err := q.DeleteLinksOf(ctx, nil); err != nil {
		return User{}, err
	}
	return u, audit.Write(ctx, tx, d.entry(u, "user.add", u, audit.Diff(nil, u.fields())))
}
