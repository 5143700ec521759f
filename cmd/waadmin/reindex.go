package main

import (
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
)

type reindexCommand struct{}

// Run leaves the rows of a file that it cannot read as they are, and fails at the end.
func (reindexCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		var seen, failed int
		done := func(f archive.File, err error) {
			if seen++; err != nil {
				failed++
				con.status("")
				con.warn("%s: %v", f.Name, err)
			}
			con.status(fmt.Sprintf("%d files", seen))
		}
		err := postgres.InTurn(
			func() error { return a.Archive.OrderReindex(ctx, accounts.CommandLine()) },
			func() error { return a.Archive.ReindexStale(ctx, done) },
			func() error { return a.Archive.Adopt(ctx, done) },
		)
		if con.status(""); err != nil {
			return err
		}
		totals, err := a.Archive.Totals(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintf(con.out, "Files in the index: %d (captures: %d).\n", totals.Files, totals.Captures)
		if failed > 0 {
			return fmt.Errorf("%d of %d files could not be indexed; see `waadmin verify`", failed, seen)
		}
		return nil
	})
}
