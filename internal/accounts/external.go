package accounts

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// SignInAs starts a session for someone whom the provider has signed in, and gives their
// account the roles of their groups. A first sign-in makes the account. With the token of a
// one-time link it takes over that link's account instead, which nothing else can.
func (d *Desk) SignInAs(ctx context.Context, id Identity, link string) (s Session, err error) {
	defer fault.Wrap(&err, "sign in %q of %s", id.Subject, id.Issuer)
	if id.Issuer == "" || id.Subject == "" || !fault.IsText(id.Subject) {
		return "", errors.New("the provider names no subject")
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		if err := q.LockUsers(ctx); err != nil {
			return err
		}
		row, err := d.accountOf(ctx, tx, id, link)
		if err != nil {
			return err
		}
		if row.Disabled && !row.Lapsed {
			return ErrDisabled
		}
		// The loss of all roles is a change to keep, though the sign-in is refused.
		if err := d.follow(ctx, tx, userOf(row), id.details()); err != nil || len(id.Roles) == 0 {
			return err
		}
		s, err = d.startSession(ctx, q, row.ID, externalSessionLife)
		return err
	})
	if err == nil && s == "" {
		err = ErrNoRole
	}
	return s, err
}

// accountOf finds, connects or makes the identity's account.
func (d *Desk) accountOf(
	ctx context.Context, tx pgx.Tx, id Identity, link string,
) (db.User, error) {
	key := db.UserByIdentityParams{Issuer: id.Issuer, Subject: id.Subject}
	row, err := db.New(tx).UserByIdentity(ctx, key)
	switch {
	case err == nil && link == "", err != nil && !errors.Is(err, pgx.ErrNoRows):
		return row, err
	case len(id.Roles) == 0:
		return row, ErrNoRole
	case link != "":
		err = d.connect(ctx, tx, id, link)
	default:
		err = d.addExternal(ctx, tx, id)
	}
	if err != nil {
		return row, err
	}
	return db.New(tx).UserByIdentity(ctx, key)
}

func (d *Desk) addExternal(ctx context.Context, tx pgx.Tx, id Identity) error {
	u, err := insertUser(ctx, tx, id.details(), "")
	if _, taken := errors.AsType[fault.Invalid](err); taken {
		return ErrNameTaken
	}
	if err != nil {
		return err
	}
	return d.setIdentity(ctx, tx, u, id, "user.add", u.fields())
}

// connect uses a link up. The account loses its password, so that the provider alone decides.
func (d *Desk) connect(ctx context.Context, tx pgx.Tx, id Identity, link string) error {
	u, err := d.linkOwner(ctx, db.New(tx), link)
	if err != nil || u.ID == 0 {
		return cmp.Or(err, fault.ErrNotFound)
	}
	// An old token must not gain the roles that this identity brings.
	if err := d.shutOut(ctx, tx, u.Actor(), u); err != nil {
		return err
	}
	return d.setIdentity(ctx, tx, u, id, "user.connect", nil)
}

func (d *Desk) setIdentity(
	ctx context.Context, tx pgx.Tx, u User, id Identity, action string, fields audit.Fields,
) error {
	err := db.New(tx).SetIdentity(ctx, db.SetIdentityParams{
		ID: u.ID, Issuer: id.Issuer, Subject: id.Subject,
	})
	if postgres.Violates(err, "users_identity_key") {
		return ErrIdentityTaken
	}
	if err != nil {
		return err
	}
	fields = append(fields, [2]string{"identity", id.Subject + " (" + id.Issuer + ")"})
	return audit.Write(ctx, tx, d.entry(u, action, u, audit.Diff(nil, fields)))
}

// follow brings an account in line with the provider. Without a role it is disabled.
func (d *Desk) follow(ctx context.Context, tx pgx.Tx, old User, in Details) error {
	u := old
	u.FullName, u.Email = cmp.Or(in.FullName, old.FullName), cmp.Or(in.Email, old.Email)
	if u.Disabled = len(in.Roles) == 0; !u.Disabled {
		u.Roles = in.Roles
	}
	entry := d.entry(User{Name: audit.Provider}, "user.edit", u, audit.Diff(old.fields(), u.fields()))
	if len(entry.Changes) == 0 {
		return nil
	}
	_, err := db.New(tx).UpdateUser(ctx, db.UpdateUserParams{
		ID: u.ID, FullName: u.FullName, Email: u.Email, Roles: roleNames(u.Roles),
		Disabled: u.Disabled, Lapsed: u.Disabled,
	})
	if err == nil && u.Disabled {
		err = d.shutOut(ctx, tx, entry.By, u)
	}
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, entry)
}
