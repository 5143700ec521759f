package main

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/format/metadata"
)

type exportCatalogueCommand struct {
	Format    string `default:"dc" enum:"dc,marcxml,mods,marc" help:"One of ${enum}; marc is ISO 2709."`
	Drafts    bool   `help:"Also write the unpublished records, and one for each accepted resource that has none yet."`
	PortalURL string `placeholder:"URL" help:"The portal's address (default: where it was last served)."`
	ReplayURL string `placeholder:"URL" help:"The replay site's."`
}

func (c *exportCatalogueCommand) Run(ctx context.Context, g *globals, con console) error {
	portal, portalErr := origin(c.PortalURL)
	replay, replayErr := origin(c.ReplayURL)
	if err := cmp.Or(portalErr, replayErr); err != nil {
		return err
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		settings, err := a.Library.Settings(ctx)
		if err != nil {
			return err
		}
		settings.PortalURL = cmp.Or(portal, settings.PortalURL)
		settings.ReplayURL = cmp.Or(replay, settings.ReplayURL)
		export := a.Records.NewExport(con.out, metadata.Syntax(c.Format), settings)
		if c.Drafts {
			return export.All(ctx)
		}
		return export.Public(ctx)
	})
}
