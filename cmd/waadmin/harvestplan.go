package main

import (
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/app"
)

type harvestPlanCommand struct {
	Name string `arg:"" help:"The harvest's name."`
	JSON bool   `help:"Print the plan as JSON."`
}

func (c *harvestPlanCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		h, err := a.Harvests.Named(ctx, c.Name)
		if err != nil {
			return err
		}
		outline, err := a.Harvests.Plan(ctx, h)
		if err != nil {
			return err
		}
		if c.JSON {
			return con.printJSON(outline)
		}
		_, err = fmt.Fprintf(con.out, "Seeds: %d. Jobs: %d.\n", outline.Seeds, outline.Jobs)
		return err
	})
}
