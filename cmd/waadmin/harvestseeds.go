package main

import (
	"context"
	"fmt"
	"os"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
)

type harvestSeedsCommand struct {
	Name string `arg:"" help:"The harvest's name."`
	File string `arg:"" help:"The new list of seeds."`
}

func (c *harvestSeedsCommand) Run(ctx context.Context, g *globals, con console) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return g.briefly(ctx, con, func(a *app.App) error {
		h, err := a.Harvests.Named(ctx, c.Name)
		if err != nil {
			return err
		}
		if err := a.Harvests.ReplaceList(ctx, accounts.CommandLine(), h.ID, file); err != nil {
			return err
		}
		_, err = fmt.Fprintf(con.out, "Replaced the seeds of harvest %q.\n", h.Name)
		return err
	})
}
