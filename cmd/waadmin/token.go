package main

import (
	"context"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/postgres"
)

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Make a token for an account, and print it."`
	List   tokenListCommand   `cmd:"" help:"List an account's tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End one of an account's tokens."`
}

type accountArgument struct {
	Name string `arg:"" help:"The account's name."`
}

// withUser runs do on the archive and the named account.
func (arg accountArgument) withUser(
	ctx context.Context, g *globals, con console, do func(*accounts.Desk, accounts.User) error,
) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		u, err := a.Accounts.UserNamed(ctx, arg.Name)
		if err != nil {
			return err
		}
		return do(a.Accounts, u)
	})
}

type tokenCreateCommand struct {
	accountArgument
	Label   string `default:"command line" help:"What will use the token."`
	Expires string `default:"never" help:"After how long, such as 90d or 12h."`
}

func (c *tokenCreateCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.withUser(ctx, g, con, func(desk *accounts.Desk, u accounts.User) error {
		details := accounts.TokenDetails{Name: c.Label, Life: c.Expires}
		token, err := desk.CreateToken(ctx, accounts.CommandLine(), u.ID, details)
		if err == nil {
			_, err = fmt.Fprintln(con.out, token.Secret)
		}
		return err
	})
}

type tokenListCommand struct {
	accountArgument
	JSON bool `help:"Print JSON."`
}

type listedToken struct {
	ID        int64      `json:"id"`
	Label     string     `json:"label"`
	CreatedAt time.Time  `json:"created_at"`
	ExpiresAt *time.Time `json:"expires_at"`
	UsedAt    *time.Time `json:"used_at"`
}

func (c *tokenListCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.withUser(ctx, g, con, func(desk *accounts.Desk, u accounts.User) error {
		tokens, err := desk.Tokens(ctx, accounts.CommandLine(), u.ID)
		if err != nil {
			return err
		}
		if c.JSON {
			return con.printJSON(postgres.Map(tokens, func(t accounts.Token) listedToken {
				return listedToken{t.ID, t.Name, t.CreatedAt, t.ExpiresAt, t.UsedAt}
			}))
		}
		table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tLABEL\tEXPIRES\tLAST USED")
		for _, t := range tokens {
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", t.ID, t.Name, orNever(t.ExpiresAt), orNever(t.UsedAt))
		}
		return table.Flush()
	})
}

func orNever(t *time.Time) string {
	if t == nil {
		return "never"
	}
	return t.Format(time.RFC3339)
}

type tokenRevokeCommand struct {
	accountArgument
	ID int64 `arg:"" help:"The token's ID, as list shows it."`
}

func (c *tokenRevokeCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.withUser(ctx, g, con, func(desk *accounts.Desk, u accounts.User) error {
		err := desk.RevokeToken(ctx, accounts.CommandLine(), u.ID, c.ID)
		if err == nil {
			_, err = fmt.Fprintf(con.out, "Revoked token %d of %s.\n", c.ID, u.Name)
		}
		return err
	})
}
