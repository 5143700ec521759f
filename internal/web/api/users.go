package api

import (
	"context"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
)

// User is a member of staff.
type User struct {
	ID       int64           `json:"id" readOnly:"true"`
	Name     string          `json:"name" doc:"The name to sign in with. It cannot be changed."`
	FullName string          `json:"full_name"`
	Email    string          `json:"email"`
	Roles    []accounts.Role `json:"roles" enum:"administrator,curator,contract-officer,cataloguer,operator,viewer"`
	Disabled bool            `json:"disabled"`
}

func userOf(u accounts.User) User {
	return User{u.ID, u.Name, u.FullName, u.Email, some(u.Roles), u.Disabled}
}

func (in User) details(version int64) accounts.Details {
	return accounts.Details{
		Name: in.Name, FullName: in.FullName, Email: in.Email, Roles: in.Roles,
		Disabled: in.Disabled, Version: version,
	}
}

// Invitation is a one-time link that sets an account's password.
type Invitation struct {
	User
	Link      string    `json:"link"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (a *api) invitation(link accounts.Link) Invitation {
	return Invitation{userOf(link.User), a.Sites.Staff + paths.Join(link.Token), link.ExpiresAt}
}

// Colleague is someone to whom work can be given.
type Colleague struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

func (a *api) userOperations() {
	ask(a, on("GET /me", accounts.View, "Say whose token this is"), func(
		_ context.Context, by accounts.User, _ *none,
	) (User, error) {
		return userOf(by), nil
	})
	ask(a, on("GET /curators", accounts.View, "List the curators"), func(
		ctx context.Context, _ accounts.User, _ *none,
	) (Page[Colleague], error) {
		all, err := a.Resources.Curators(ctx)
		return wholeOf(all, func(c resources.Curator) Colleague { return Colleague{c.ID, c.Name} }), err
	})
	k := kind[accounts.User, User]{
		api: a, path: "/users", name: "an account", find: a.Accounts.User, show: plainly(userOf),
		version: func(u accounts.User) int64 { return u.Version },
	}
	const needs = accounts.ManageAccounts
	k.queue(on("GET /users", needs, "List accounts"), a.Accounts.Users)
	k.readable(needs)
	add(a, on("POST /users", needs, "Invite someone").answering(http.StatusCreated), func(
		ctx context.Context, by accounts.User, in *posted[User],
	) (*made[Invitation], error) {
		if err := (ineffective{"disabled": in.Body.Disabled}).refuse(); err != nil {
			return nil, err
		}
		link, err := a.Accounts.Invite(ctx, by, in.Body.details(0))
		u := link.User
		return &made[Invitation]{k.address(u.ID), etag(u.Version), a.invitation(link)}, err
	})
	k.editable(needs, func(ctx context.Context, by accounts.User, old accounts.User, in User) error {
		if err := (ineffective{"name": in.Name != old.Name}).refuse(); err != nil {
			return err
		}
		return a.Accounts.Edit(ctx, by, old.ID, in.details(old.Version))
	})
	ask(a, k.at("POST link", needs, "Make a link that sets its password"), func(
		ctx context.Context, by accounts.User, in *One,
	) (Invitation, error) {
		link, err := a.Accounts.ResetLink(ctx, by, in.ID)
		return a.invitation(link), err
	})
}
