package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/archive/backup"
)

type restoreCommand struct {
	Dir   string `arg:"" help:"A folder of backups, for its newest, or one backup's own folder in it."`
	Check bool   `help:"Only check the backup. This needs no database."`
	JSON  bool   `help:"Print what was restored as JSON."`
}

func (c *restoreCommand) Run(ctx context.Context, g *globals, con console) error {
	report, err := c.restore(ctx, g, con)
	taken := report.TakenAt.Format(time.RFC3339)
	switch con.status(""); {
	case err != nil && ctx.Err() != nil:
		return errors.New("interrupted; the same command goes on from here")
	case err != nil:
		return err
	case c.JSON:
		return con.printJSON(report)
	case c.Check:
		fmt.Fprintf(con.out, "The backup of %s is whole.\n%s\n", taken, describeBackup(report))
		return nil
	}
	fmt.Fprintf(con.out, "Restored the archive as it was at %s.\n%s\n"+
		"Before readers come, repeat each takedown, end of a contract and withdrawal of an account "+
		"or token since then.\n", taken, describeBackup(report))
	return nil
}

func (c *restoreCommand) restore(
	ctx context.Context, g *globals, con console,
) (backup.Report, error) {
	if c.Check {
		return backup.Check(ctx, c.Dir, con.watcher())
	}
	parts, err := g.parts(con)
	if err != nil {
		return backup.Report{}, err
	}
	return backup.Restore(ctx, parts, c.Dir, con.watcher())
}
