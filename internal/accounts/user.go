package accounts

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// User is a member of staff.
type User struct {
	ID       int64
	Name     string
	FullName string
	Email    string
	Roles    []Role
	Disabled bool
	// Invited is true until the user has chosen a way to sign in.
	Invited bool
	// External is true for one who signs in at the OpenID provider, and has no password.
	External bool
	Version  int64
}

// CommandLine is whoever runs a command, and so an administrator.
func CommandLine() User {
	return User{Name: audit.CommandLine, Roles: []Role{Administrator}}
}

// DisplayName is the full name, or else the sign-in name.
func (u User) DisplayName() string { return cmp.Or(u.FullName, u.Name) }

// Actor is the user as the history names them.
func (u User) Actor() audit.Actor { return audit.Actor{ID: u.ID, Name: u.DisplayName()} }

// Object names the user in the history.
func (u User) Object() audit.Object { return audit.Object{Kind: audit.User, ID: u.ID} }

func userOf(row db.User) User {
	return User{
		ID: row.ID, Name: row.Name, FullName: row.FullName, Email: row.Email,
		Roles:    postgres.Map(row.Roles, func(role string) Role { return Role(role) }),
		Disabled: row.Disabled, Invited: row.PasswordHash == "" && row.Issuer == "",
		External: row.Issuer != "", Version: row.Version,
	}
}

func (u User) fields() audit.Fields {
	return audit.Fields{
		{"user_name", u.Name},
		{"full_name", u.FullName},
		{"email", u.Email},
		{"role", strings.Join(roleNames(u.Roles), "\n")},
		{"active", strconv.FormatBool(!u.Disabled)},
	}
}

func roleNames(roles []Role) []string {
	return postgres.Map(roles, func(role Role) string { return string(role) })
}

func (d *Desk) entry(by User, action string, u User, changes []audit.Change) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action,
		Subject: u.Object(), Name: u.Name, Changes: changes,
	}
}

// User finds a user by ID.
func (d *Desk) User(ctx context.Context, id int64) (_ User, err error) {
	defer fault.Wrap(&err, "find user %d", id)
	row, err := postgres.Found(db.New(d.pool).UserByID(ctx, id))
	return userOf(row), err
}

// UserNamed finds a user by the sign-in name.
func (d *Desk) UserNamed(ctx context.Context, name string) (_ User, err error) {
	defer fault.Wrap(&err, "find user %q", name)
	row, err := postgres.Found(db.New(d.pool).UserByName(ctx, normalName(name)))
	return userOf(row), err
}

// Users lists the staff by name.
func (d *Desk) Users(ctx context.Context, after int64) (_ postgres.Page[User], err error) {
	defer fault.Wrap(&err, "list users")
	params := db.ListUsersParams{After: after, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).ListUsers(ctx, params)
	if err != nil {
		return postgres.Page[User]{}, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]User, error) {
		users, err := db.New(d.pool).UsersByID(ctx, ids)
		return postgres.Map(users, userOf), err
	})
}
