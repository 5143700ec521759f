package main

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

type exportCapturesCommand struct {
	Of     string `arg:"" enum:"run,resource,collection" help:"One of ${enum}."`
	ID     int64  `arg:"" help:"Its number, as in the address of its page."`
	Format string `default:"wacz" enum:"wacz,warc" help:"One of ${enum}."`
}

func (c *exportCapturesCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		of := audit.Object{Kind: audit.Kind(c.Of), ID: c.ID}
		tally, err := a.Exports.Write(
			ctx, accounts.CommandLine(), con.out, of, exports.Format(c.Format),
		)
		if err == nil {
			con.warn("captures written: %d; left out as blocked: %d, and for want of an original: %d",
				tally.Captures, tally.Blocked, tally.Orphans)
		}
		return err
	})
}

type exportFiguresCommand struct {
	Format string `default:"csv" enum:"csv,xlsx" help:"One of ${enum}."`
}

func (c *exportFiguresCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		options := sheet.WriteOptions{Format: sheet.Format(c.Format)}
		return a.Exports.WriteYears(ctx, con.out, options, func(column string) string { return column })
	})
}
