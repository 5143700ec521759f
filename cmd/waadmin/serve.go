package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/views/paths"
)

type serveCommand struct {
	siteFlags
	ssoFlags
	workerFlags
}

func (c *serveCommand) Run(ctx context.Context, g *globals, con console) error {
	config, err := c.config(g, con, "archive")
	if err != nil {
		return err
	}
	return c.serve(ctx, g, config, func(ctx context.Context, a *app.App, e app.Exposure) error {
		link, needed, err := a.Accounts.SetupLink(ctx)
		if err != nil {
			return err
		}
		printSites(con, e, config)
		if needed {
			fmt.Fprintf(con.out, "There is no administrator yet. This link makes one, once, "+
				"within a day:\n\n  %s\n\n", e.Sites.Staff+paths.Join(link.Token))
		}
		return nil
	})
}

// serve runs the sites and the workers until ctx ends, and greet beside them.
func (c *serveCommand) serve(
	ctx context.Context, g *globals, config app.Config,
	greet func(context.Context, *app.App, app.Exposure) error,
) error {
	provider, err := c.provider(config.Guard)
	if err != nil {
		return err
	}
	// The ports come first: that one is taken is known at once.
	listeners, exposure, release, err := c.listen(ctx)
	if err != nil {
		return err
	}
	defer release()
	exposure.Provider, config.Secrets = provider, secrets()
	return g.open(ctx, config, func(a *app.App) error {
		if err := a.CheckFolders(ctx); err != nil {
			return err
		}
		group, groupCtx := errgroup.WithContext(ctx)
		group.Go(func() error { return a.Serve(groupCtx, listeners, exposure) })
		group.Go(func() error { return a.Work(groupCtx, c.Crawls) })
		group.Go(func() error {
			if err := greet(groupCtx, a, exposure); ctx.Err() == nil {
				return err
			}
			return nil
		})
		return group.Wait()
	})
}

func printSites(con console, e app.Exposure, config app.Config) {
	fmt.Fprintf(con.out, "\nwaadmin is running. Stop it with Ctrl-C.\n\n"+
		"  Staff site  %s\n  Portal      %s\n  Replay      %s\n  Data        %s\n\n",
		e.Sites.Staff, e.Sites.Portal, e.Sites.Replay, config.DataDir)
	if e.Provider != nil {
		fmt.Fprintf(con.out, "Single sign-on is on. Its provider must know the redirect URI %s\n\n",
			e.Sites.Staff+paths.SSOCallback)
	}
	if e.Sites.Proxy != "" {
		fmt.Fprintf(
			con.out, "The replay proxy is at %s; open that to set a browser up.\n\n", e.Sites.Proxy,
		)
	}
}
