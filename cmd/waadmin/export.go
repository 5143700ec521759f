package main

import (
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/resources"
)

type exportCommand struct {
	Resources exportResourcesCommand `cmd:"" help:"Write all resources, the oldest first."`
	Contracts exportContractsCommand `cmd:"" help:"Write all contracts, the oldest first."`
	Catalogue exportCatalogueCommand `cmd:"" help:"Write the published records for a library system."`
	Captures  exportCapturesCommand  `cmd:"" help:"Write the captures of a run, a resource or a collection."`
	Figures   exportFiguresCommand   `cmd:"" help:"Write the yearly figures."`
	ACL       exportACLCommand       `cmd:"" name:"acl" help:"Write today's rules of access as a file for pywb."`
}

type exportContractsCommand struct {
	Format string `default:"csv" enum:"csv,xlsx,json" help:"One of ${enum}."`
}

func (c *exportContractsCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		if c.Format == "json" {
			return printArray(con, func(item func(contracts.Contract) error) error {
				return a.Contracts.Each(ctx, contracts.Filter{}, item)
			})
		}
		options := sheet.WriteOptions{Format: sheet.Format(c.Format)}
		return a.Contracts.Export(ctx, con.out, contracts.Filter{}, options)
	})
}

type exportACLCommand struct{}

func (exportACLCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		file, err := a.Access.ACL(ctx)
		if err != nil {
			return err
		}
		l := english()
		fmt.Fprintln(con.err, "waadmin:", l.T("acl.always"))
		for _, loss := range file.Losses {
			fmt.Fprintf(
				con.err, "waadmin: %s (%s): %s\n", loss.Scope, loss.Name,
				l.T("acl_loss."+string(loss.Cause)),
			)
		}
		_, err = file.WriteTo(con.out)
		return err
	})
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
