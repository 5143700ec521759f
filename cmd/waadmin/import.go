package main

import (
	"context"
	"fmt"
	"os"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/resources"
)

type importCommand struct {
	Resources importResourcesCommand `cmd:"" help:"Nominate the sites in a CSV file or a plain list."`
}

type importResourcesCommand struct {
	File   string `arg:"" help:"A file with the columns url and, if wanted, title, scope and note."`
	Accept bool   `help:"Accept the sites without rating."`
	DryRun bool   `help:"Report what would happen, and store nothing."`
	JSON   bool   `help:"Print the report as JSON."`
}

type importReport struct {
	Created    int           `json:"created"`
	Duplicates int           `json:"duplicates"`
	Rejected   []rejectedRow `json:"rejected"`
}

type rejectedRow struct {
	Row    int    `json:"row"`
	Reason string `json:"reason"`
}

func (c *importResourcesCommand) Run(ctx context.Context, g *globals, con console) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return g.briefly(ctx, con, func(a *app.App) error {
		report, err := a.Resources.Import(ctx, accounts.CommandLine(), file, resources.ImportOptions{
			Accept: c.Accept, DryRun: c.DryRun,
			Progress: func(rows int) { con.status(fmt.Sprint(rows, " rows read")) },
		})
		con.status("")
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		return c.print(con, report)
	})
}

func (c *importResourcesCommand) print(con console, from resources.ImportReport) error {
	report, l := importReport{from.Created, from.Duplicates, []rejectedRow{}}, english()
	for _, row := range from.Rejected {
		report.Rejected = append(report.Rejected, rejectedRow{row.Row, l.Problems(row.Problems)})
	}
	if c.JSON {
		return con.printJSON(report)
	}
	for _, row := range report.Rejected {
		fmt.Fprintf(con.out, "row %d: %s\n", row.Row, row.Reason)
	}
	if c.DryRun {
		fmt.Fprint(con.out, "Dry run, nothing stored: ")
	}
	_, err := fmt.Fprintf(con.out, "%d created, %d known already, %d rejected\n",
		report.Created, report.Duplicates, len(report.Rejected))
	return err
}
