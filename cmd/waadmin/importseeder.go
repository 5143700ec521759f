package main

import (
	"context"
	"fmt"
	"os"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/seeder"
)

type importSeederCommand struct {
	File      string `arg:"" help:"The JSON that Seeder's dumpdata wrote, gzipped or not; - reads standard input."`
	Accept    bool   `help:"Accept the sources that await their votes. This makes nothing public."`
	DryRun    bool   `help:"Report what would happen, and store nothing."`
	JSON      bool   `help:"Print the report as JSON."`
	Media     string `placeholder:"DIR" help:"Seeder's media folder, with scans, screenshots and attachments."`
	NotesLang string `enum:"cs,en" default:"cs" help:"The language of the notes that the import writes: cs or en."`
}

func (c *importSeederCommand) Run(ctx context.Context, g *globals, con console) error {
	input, err := openInput(con, c.File)
	if err != nil {
		return err
	}
	defer input.Close()
	o := seeder.Options{Accept: c.Accept, DryRun: c.DryRun, Lang: c.NotesLang, Progress: con.status}
	if c.Media != "" {
		if o.Media, err = os.OpenRoot(c.Media); err != nil {
			return fmt.Errorf("--media: %w", err)
		}
		defer o.Media.Close()
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		found, err := a.Seeder.Import(ctx, accounts.CommandLine(), input, o)
		if con.status(""); err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		report := newSeederReport(found, c.DryRun)
		if c.JSON {
			return con.printJSON(report)
		}
		return report.print(con.out, c.DryRun)
	})
}
