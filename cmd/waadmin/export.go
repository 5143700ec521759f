package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/sheet"
)

type exportCommand struct {
	Resources exportResourcesCommand `cmd:"" help:"Write all resources, the oldest first."`
}

type exportResourcesCommand struct {
	Format    string `default:"csv" enum:"csv,xlsx,json" help:"One of ${enum}."`
	Selection string `default:"" enum:",nominated,rating,accepted,rejected,postponed" placeholder:"STATE" help:"Only those in this state, such as accepted."`
}

func (c *exportResourcesCommand) Run(ctx context.Context, g *globals, con console) error {
	filter := resources.Filter{Selection: resources.Selection(c.Selection), Order: resources.Oldest}
	return g.briefly(ctx, con, func(a *app.App) error {
		if c.Format == "json" {
			return printArray(con, func(item func(resources.Resource) error) error {
				return a.Resources.Each(ctx, filter, item)
			})
		}
		return a.Resources.Export(
			ctx, con.out, filter, sheet.WriteOptions{Format: sheet.Format(c.Format)},
		)
	})
}

// printArray streams a JSON array, an item a line.
func printArray[T any](con console, each func(item func(T) error) error) error {
	out, separator := bufio.NewWriter(con.out), ""
	fmt.Fprint(out, "[")
	err := each(func(item T) error {
		encoded, err := json.Marshal(item)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n%s", separator, encoded)
		}
		separator = ","
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}
