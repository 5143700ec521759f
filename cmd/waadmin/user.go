package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/views/paths"
)

type userCommand struct {
	Add  userAddCommand  `cmd:"" help:"Add an account. Without a password, print its invitation."`
	Link userLinkCommand `cmd:"" help:"Print a one-time link that sets an account's password."`
}

type linkFlags struct {
	StaffURL string `default:"http://127.0.0.1:8080" help:"The staff site's public address."`
}

func (f linkFlags) print(con console, link accounts.Link) error {
	_, err := fmt.Fprintln(con.out, strings.TrimSuffix(f.StaffURL, "/")+paths.Join(link.Token))
	return err
}

type userAddCommand struct {
	Name          string   `arg:"" help:"The name to sign in with."`
	Role          []string `required:"" help:"administrator, curator, contract-officer, cataloguer, operator or viewer."`
	PasswordStdin bool     `help:"Read the password from standard input."`
	FullName      string   `help:"The name that colleagues see."`
	Email         string   `help:"The user's e-mail address."`
	linkFlags
}

func (c *userAddCommand) Run(ctx context.Context, g *globals, con console) error {
	details := accounts.Details{Name: c.Name, FullName: c.FullName, Email: c.Email}
	for _, role := range c.Role {
		details.Roles = append(details.Roles, accounts.RoleNamed(role))
	}
	if !c.PasswordStdin {
		return g.briefly(ctx, con, func(a *app.App) error {
			link, err := a.Accounts.Invite(ctx, accounts.CommandLine(), details)
			if err != nil {
				return err
			}
			return c.print(con, link)
		})
	}
	password, err := io.ReadAll(io.LimitReader(con.in, 4096))
	if err != nil {
		return fmt.Errorf("read the password: %w", err)
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		line := strings.TrimRight(string(password), "\r\n")
		u, err := a.Accounts.Add(ctx, accounts.CommandLine(), details, line)
		if err == nil {
			_, err = fmt.Fprintf(con.out, "Added %s.\n", u.Name)
		}
		return err
	})
}

type userLinkCommand struct {
	accountArgument
	linkFlags
}

func (c *userLinkCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.withUser(ctx, g, con, func(desk *accounts.Desk, u accounts.User) error {
		link, err := desk.ResetLink(ctx, accounts.CommandLine(), u.ID)
		if err != nil {
			return err
		}
		return c.print(con, link)
	})
}
