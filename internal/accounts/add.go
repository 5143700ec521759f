package accounts

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Details are what an administrator says about a user.
type Details struct {
	Name     string `form:"name" validate:"required,max=100"`
	FullName string `form:"full_name" validate:"line,max=200,startsnotwith=@"`
	Email    string `form:"email" validate:"omitempty,email,max=254"`
	Roles    []Role `form:"roles" validate:"min=1"`
	Disabled bool   `form:"disabled"`
	Version  int64  `form:"version"`
}

// Details gives the user's details for editing.
func (u User) Details() Details {
	return Details{
		Name: u.Name, FullName: u.FullName, Email: u.Email,
		Roles: u.Roles, Disabled: u.Disabled, Version: u.Version,
	}
}

var validName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{N}._@+-]*$`)

func normalName(name string) string {
	name = strings.ReplaceAll(strings.ToValidUTF8(name, "?"), "\x00", "?")
	return strings.ToLower(strings.TrimSpace(name))
}

// check tidies the details and lists what is wrong with them.
func (in *Details) check() fault.Invalid {
	in.Name = normalName(in.Name)
	problems := fault.Check(in)
	if !validName.MatchString(in.Name) {
		problems.Add("name", "user_name")
	}
	for _, role := range in.Roles {
		if !slices.Contains(Roles(), role) {
			problems.Add("roles", "not_a_choice", strings.Join(roleNames(Roles()), ", "))
		}
	}
	in.Roles = slices.DeleteFunc(Roles(), func(r Role) bool { return !slices.Contains(in.Roles, r) })
	return problems
}

// Add makes an account with a password.
func (d *Desk) Add(ctx context.Context, by User, in Details, password string) (u User, err error) {
	defer fault.Wrap(&err, "add user %q", in.Name)
	if err := by.May(ManageAccounts); err != nil {
		return User{}, err
	}
	hash, err := d.newHash(ctx, password, in.check())
	if err != nil {
		return User{}, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if u, err = insertUser(ctx, tx, in, hash); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by, "user.add", u, audit.Diff(nil, u.fields())))
	})
	return u, err
}

// Invite makes an account, and the link by which its owner chooses a password.
func (d *Desk) Invite(ctx context.Context, by User, in Details) (link Link, err error) {
	defer fault.Wrap(&err, "invite user %q", in.Name)
	if err := by.May(ManageAccounts); err != nil {
		return Link{}, err
	}
	if err := in.check().Err(); err != nil {
		return Link{}, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		u, err := insertUser(ctx, tx, in, "")
		if err != nil {
			return err
		}
		if link, err = d.putLink(ctx, tx, u); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by, "user.invite", u, audit.Diff(nil, u.fields())))
	})
	return link, err
}

func insertUser(ctx context.Context, tx pgx.Tx, in Details, passwordHash string) (User, error) {
	row, err := db.New(tx).InsertUser(ctx, db.InsertUserParams{
		Name: in.Name, FullName: in.FullName, Email: in.Email,
		Roles: roleNames(in.Roles), PasswordHash: passwordHash,
	})
	if postgres.Violates(err, "users_name_key") {
		err = fault.Field("name", "name_taken")
	}
	return userOf(row), err
}
