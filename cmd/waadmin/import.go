package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
)

type importCommand struct {
	Resources importResourcesCommand `cmd:"" help:"Nominate the sites in a table or a plain list."`
	Contracts importContractsCommand `cmd:"" help:"Record the signed contracts in a table."`
	Takedowns importTakedownsCommand `cmd:"" help:"Block the addresses in a table."`
	Records   importRecordsCommand   `cmd:"" help:"Describe resources from a table or Dublin Core XML."`
	Subjects  importSubjectsCommand  `cmd:"" help:"Add a vocabulary of subjects, or bring one up to date."`
	Seeder    importSeederCommand    `cmd:"" help:"Move in from Seeder, by its Django dump."`
}

type importRecordsCommand struct {
	importFlags
}

func (c *importRecordsCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.run(ctx, g, con, "records")
}

type importSubjectsCommand struct {
	importFlags
	Scheme string `placeholder:"CODE" help:"The vocabulary, such as czenas. Conspectus needs none."`
}

func (c *importSubjectsCommand) Run(ctx context.Context, g *globals, con console) error {
	c.scheme = c.Scheme
	return c.run(ctx, g, con, "subjects")
}

type importContractsCommand struct {
	importFlags
}

func (c *importContractsCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.run(ctx, g, con, "contracts")
}

type importTakedownsCommand struct {
	importFlags
}

func (c *importTakedownsCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.run(ctx, g, con, "takedowns")
}

type importResourcesCommand struct {
	importFlags
}

func (c *importResourcesCommand) Run(ctx context.Context, g *globals, con console) error {
	return c.run(ctx, g, con, "resources")
}

// importFlags are those of every import.
type importFlags struct {
	File     string         `arg:"" help:"A CSV, TSV or XLSX file, or a plain list; - reads standard input."`
	Accept   bool           `help:"Accept resources without rating, or publish records."`
	DryRun   bool           `help:"Report what would happen, and store nothing."`
	JSON     bool           `help:"Print the report as JSON."`
	Sheet    string         `placeholder:"NAME" help:"The sheet of a workbook."`
	Columns  map[string]int `placeholder:"url=2,title=1" mapsep:"," help:"What the columns hold, counted from 1, in place of what the header says."`
	Header   *int           `placeholder:"ROW" help:"The header's row, or 0 for none."`
	Rejected string         `placeholder:"FILE" help:"Write the rejected rows to this .csv or .xlsx file."`

	scheme string
}

func (f importFlags) options(kind imports.Kind) (imports.Options, error) {
	choice := sheet.Choice{Sheet: f.Sheet, HeaderRow: f.Header}
	if len(f.Columns) > 0 {
		choice.Mapping = map[string]int{}
	}
	for name, number := range f.Columns {
		named := func(c sheet.Column) bool { return c.Name == name }
		if !slices.ContainsFunc(kind.Columns, named) || number < 1 {
			return imports.Options{}, fmt.Errorf("--columns %s=%d names no column", name, number)
		}
		choice.Mapping[name] = number - 1
	}
	return imports.Options{Accept: f.Accept, DryRun: f.DryRun, Choice: choice, Scheme: f.scheme}, nil
}

func (f importFlags) run(ctx context.Context, g *globals, con console, kindName string) error {
	input, err := openInput(con, f.File)
	if err != nil {
		return err
	}
	defer input.Close()
	return g.briefly(ctx, con, func(a *app.App) error {
		kind, err := a.Imports.Kind(accounts.CommandLine(), kindName)
		if err != nil {
			return err
		}
		options, err := f.options(kind)
		if err != nil {
			return err
		}
		log := newImportLog(con, kind.Columns, f.Rejected)
		report, err := a.Imports.Run(ctx, accounts.CommandLine(), kindName, input, options, log.watch)
		con.status("")
		if err := log.close(err); err != nil {
			return fmt.Errorf("%s: %w", f.File, err)
		}
		return f.print(con, importReport{report.Created, report.Duplicates, log.rejected})
	})
}

func openInput(con console, name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(con.in), nil
	}
	return os.Open(name)
}

type importReport struct {
	Created    int           `json:"created"`
	Duplicates int           `json:"duplicates"`
	Rejected   []rejectedRow `json:"rejected"`
}

func (f importFlags) print(con console, report importReport) error {
	if f.JSON {
		return con.printJSON(report)
	}
	for _, row := range report.Rejected {
		fmt.Fprintf(con.out, "row %d: %s\n", row.Row, row.Reason)
	}
	if f.DryRun {
		fmt.Fprint(con.out, "Dry run, nothing stored: ")
	}
	_, err := fmt.Fprintf(con.out, "%d created, %d known already, %d rejected\n",
		report.Created, report.Duplicates, len(report.Rejected))
	return err
}
