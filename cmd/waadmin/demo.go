package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/demo"
	"github.com/waadmin/waadmin/internal/demo/sites"
)

type demoCommand struct {
	serveCommand
}

func (c *demoCommand) Run(ctx context.Context, g *globals, con console) error {
	config, err := c.config(g, con, "demo")
	if err != nil {
		return err
	}
	// These may come from the environment, and point at the real archive.
	if g.Data == "" && (g.DatabaseURL != "" || g.Store != "") {
		return errors.New("the demo takes --database-url and --store only together with --data")
	}
	sample, err := demo.Open(ctx, config.DataDir)
	if err != nil {
		return err
	}
	defer sample.Sites.Close()
	config.Guard = config.Guard.With(sample.Address())

	return c.serve(ctx, g, config, func(ctx context.Context, a *app.App, e app.Exposure) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return app.ServeHTTP(ctx, sample.Sites, sites.Handler(), config.Log) })
		group.Go(func() error {
			err := sample.Fill(ctx, a.Desks, config.Clock, e.Sites.Portal, con.out)
			if err != nil {
				return err
			}
			printSites(con, e, config)
			fmt.Fprintf(con.out, "Sign in at %s/sign-in\n\n  Names     %s\n  Password  %s\n\n",
				e.Sites.Staff, strings.Join(demo.Names(), ", "), sample.Password)
			return nil
		})
		return group.Wait()
	})
}
