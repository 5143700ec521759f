package accounts

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// An invitation may wait for someone's return from leave. A reset may not.
const (
	invitationLife = 7 * 24 * time.Hour
	resetLife      = 24 * time.Hour
)

// Link lets its holder choose a password, once.
type Link struct {
	Token     string
	ExpiresAt time.Time
	// User is zero in the link that makes the first administrator.
	User User
}

// putLink makes a link, and voids the user's earlier one.
func (d *Desk) putLink(ctx context.Context, tx db.DBTX, u User) (Link, error) {
	link := Link{Token: rand.Text(), ExpiresAt: d.clock.Now().Add(resetLife), User: u}
	if u.Invited {
		link.ExpiresAt = d.clock.Now().Add(invitationLife)
	}
	return link, db.New(tx).PutLink(ctx, db.PutLinkParams{
		TokenHash: secret.Hash(link.Token), UserID: postgres.Nullable(u.ID), ExpiresAt: link.ExpiresAt,
	})
}

// SetupLink makes a link for the first administrator, if there is none yet.
func (d *Desk) SetupLink(ctx context.Context) (_ Link, needed bool, err error) {
	defer fault.Wrap(&err, "make the first administrator's link")
	exists, err := db.New(d.pool).HasAdministrator(ctx)
	if err != nil || exists {
		return Link{}, false, err
	}
	link, err := d.putLink(ctx, d.pool, User{})
	return link, err == nil, err
}

// ResetLink makes a link by which a user chooses a new password.
func (d *Desk) ResetLink(ctx context.Context, by User, id int64) (link Link, err error) {
	defer fault.Wrap(&err, "make a password link for user %d", id)
	if err := by.May(ManageAccounts); err != nil {
		return Link{}, err
	}
	u, err := d.User(ctx, id)
	if err != nil {
		return Link{}, err
	}
	if u.Disabled {
		return Link{}, fault.Field(fault.Whole, "account_disabled")
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if link, err = d.putLink(ctx, tx, u); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by, "user.link", u, nil))
	})
	return link, err
}

// LinkOwner tells whose link it is, without using it up. The owner of the
// first administrator's link is the zero User.
func (d *Desk) LinkOwner(ctx context.Context, token string) (_ User, err error) {
	defer fault.Wrap(&err, "open one-time link")
	return d.linkOwner(ctx, db.New(d.pool), token)
}

func (d *Desk) linkOwner(ctx context.Context, q *db.Queries, token string) (User, error) {
	id, err := postgres.Found(q.LinkByToken(ctx, db.LinkByTokenParams{
		TokenHash: secret.Hash(token), Now: d.clock.Now(),
	}))
	if err != nil {
		return User{}, err
	}
	if id != nil {
		row, err := q.UserByID(ctx, *id)
		return userOf(row), err
	}
	// A command may have added an administrator since the link was printed.
	exists, err := q.HasAdministrator(ctx)
	if err == nil && exists {
		err = fault.ErrNotFound
	}
	return User{}, err
}
