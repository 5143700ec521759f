package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/archive/backup"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/system/store"
)

type backupCommand struct {
	Dir         string `arg:"" help:"An empty folder, or one with this archive's earlier backups."`
	Keep        int    `default:"3" help:"How many backups of the database stay there. They share the files."`
	Recheck     bool   `help:"Read the files that are there already, and replace damaged ones."`
	SkipInPlace bool   `help:"Leave out the files that were indexed in place."`
	SkipLost    bool   `help:"Do without files, or a key, of which the archive has no good copy."`
	JSON        bool   `help:"Print what was backed up as JSON."`
}

func (c *backupCommand) Validate() error {
	if !store.IsFolder(c.Dir) {
		return errors.New("a backup goes into a folder, not to an address")
	} else if c.Keep < 1 {
		return errors.New("--keep must be at least 1")
	}
	return nil
}

func (c *backupCommand) Run(ctx context.Context, g *globals, con console) error {
	parts, err := g.parts(con)
	if err != nil {
		return err
	}
	report, err := backup.Take(ctx, parts, c.Dir, backup.Options{
		Keep: c.Keep, Recheck: c.Recheck, SkipInPlace: c.SkipInPlace, SkipLost: c.SkipLost,
	}, con.watcher())
	switch con.status(""); {
	case err != nil && ctx.Err() != nil:
		return errors.New("interrupted; earlier backups are whole, and the next goes on from here")
	case err != nil:
		return err
	case c.JSON:
		return con.printJSON(report)
	}
	fmt.Fprintf(con.out, "Backed up into %s.\n%s\n", report.Folder, describeBackup(report))
	return nil
}

// parts says where the archive is, and opens nothing.
func (g *globals) parts(con console) (backup.Archive, error) {
	g.hush()
	c, err := g.config(con, "archive")
	return backup.Archive{
		Database: g.database(c), Store: c.Store, SecondStore: c.SecondStore,
		Key: secret.KeyFile(c.SecretsKey),
	}, cmp.Or(err, checkOwner(c.Store))
}

func (c console) watcher() backup.Watcher {
	l := english()
	return backup.Watcher{
		Clock: clockwork.NewRealClock(),
		Progress: func(step backup.Step, done, total int64) {
			switch {
			case total > 0:
				c.status(fmt.Sprintf("%s: %s of %s", step, l.Bytes(done), l.Bytes(total)))
			case done > 0:
				c.status(fmt.Sprintf("%s: %s", step, l.Bytes(done)))
			default:
				c.status(string(step))
			}
		},
		Warn: func(format string, args ...any) {
			c.status("")
			c.warn(format, args...)
		},
	}
}

func describeBackup(r backup.Report) string {
	l := english()
	amount := func(a backup.Amount) string {
		return fmt.Sprintf("%d (%s)", a.Files, l.Bytes(a.Bytes))
	}
	return fmt.Sprintf("Files: %s. Copied now: %s. Not in the backup: %s.",
		amount(r.Known), amount(r.Copied), amount(r.LeftOut))
}
