package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/harvests"
)

type harvestCommand struct {
	Create harvestCreateCommand `cmd:"" help:"Define a harvest."`
	Start  harvestRunCommand    `cmd:"" name:"run" help:"Start a harvest, or join its unfinished run."`
}

type harvestCreateCommand struct {
	Name  string        `arg:"" help:"The harvest's name."`
	Kind  harvests.Kind `default:"selective" enum:"selective,thematic,domain" help:"${enum}."`
	Seeds string        `placeholder:"FILE" help:"A list of seeds (default: every accepted resource)."`
	crawlFlags
}

func (c *harvestCreateCommand) Run(
	ctx context.Context, g *globals, con console, parsed *kong.Context,
) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	in := harvests.NewDefinition(settings)
	in.Name, in.Kind = c.Name, c.Kind
	var list *harvests.SeedList
	switch {
	case c.Seeds != "":
		file, err := os.Open(c.Seeds)
		if err != nil {
			return err
		}
		defer file.Close()
		list = &harvests.SeedList{File: file, Scope: c.Scope}
	case c.Kind != harvests.Selective:
		return fmt.Errorf("a %s harvest needs --seeds", c.Kind)
	default:
		in.AllAccepted = true
		// The flag's default must not replace the scopes that curators chose.
		if wasGiven(parsed, "scope") {
			in.Scope = c.Scope
		}
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		if _, err := a.Harvests.Create(ctx, accounts.CommandLine(), in, list); err != nil {
			return err
		}
		_, err := fmt.Fprintf(con.out, "Created harvest %q.\n", c.Name)
		return err
	})
}

func wasGiven(parsed *kong.Context, flag string) bool {
	return os.Getenv("WAADMIN_"+strings.ToUpper(flag)) != "" ||
		slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool {
			return p.Flag != nil && p.Flag.Name == flag
		})
}
