package resources

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/sheet"
	"github.com/waadmin/waadmin/internal/weburl"
)

const importBatch = 2000

// ImportOptions say what an import does with its rows.
type ImportOptions struct {
	// Accept skips the rating.
	Accept bool
	// DryRun reports what would happen, and stores nothing.
	DryRun bool
	// Progress, if set, is told the number of rows read so far.
	Progress func(rows int)
}

// ImportReport accounts for every row of a file.
type ImportReport struct {
	Created    int
	Duplicates int
	Rejected   []RejectedRow
}

// RejectedRow is a row that was left out.
type RejectedRow struct {
	Row      int
	Problems fault.Invalid
}

// Columns are the columns of a list of sites, with their other names.
func Columns() []sheet.Column {
	return []sheet.Column{
		{Name: "url", Required: true, Aliases: []string{
			"address", "seed", "site", "website", "domain", "adresa", "web", "doména", "semínko",
		}},
		{Name: "title", Aliases: []string{"name", "název", "titul"}},
		{Name: "scope", Aliases: []string{"rozsah"}},
		{Name: "note", Aliases: []string{"notes", "comment", "poznámka", "poznámky"}},
	}
}

// DetailsOf reads a row that has the Columns.
func DetailsOf(row sheet.Row) Details {
	return Details{
		URL: row.Get("url"), Scope: weburl.ScopeKind(strings.ToLower(row.Get("scope"))),
		Title: row.Get("title"), Note: row.Get("note"),
	}
}

// Import nominates the sites in a file, in one transaction. A bad row is
// reported and left out; a file that cannot be read adds nothing.
func (d *Desk) Import(
	ctx context.Context, by accounts.User, file io.Reader, opts ImportOptions,
) (report ImportReport, err error) {
	defer fault.Wrap(&err, "import resources")
	if err := by.May(accounts.Select); err != nil {
		return report, err
	}
	rows, err := sheet.Open(file, Columns())
	if err != nil {
		return report, err
	}
	tx, err := d.pool.Begin(ctx)
	if err != nil {
		return report, err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // Either committed, or meant to be dropped.
	if report, err = d.importRows(ctx, tx, by, rows, opts); err != nil || opts.DryRun {
		return report, err
	}
	return report, tx.Commit(ctx)
}

func (d *Desk) importRows(
	ctx context.Context, tx pgx.Tx, by accounts.User, rows *sheet.Reader, opts ImportOptions,
) (report ImportReport, err error) {
	blank := Resource{Selection: Nominated}
	if opts.Accept {
		blank.Selection = Accepted
	}
	for {
		batch, err := readBatch(rows, blank, &report)
		if err != nil {
			return ImportReport{}, err
		}
		// A plan made while the tables were small would read them whole for each row.
		if _, err := tx.Exec(ctx, "DISCARD PLANS"); err != nil {
			return ImportReport{}, err
		}
		added, err := d.addNew(ctx, tx, by, "resource.import", batch)
		if err != nil {
			return ImportReport{}, err
		}
		report.Created += len(added)
		report.Duplicates += len(batch) - len(added)
		if len(batch) < importBatch {
			return report, nil
		}
		if opts.Progress != nil {
			opts.Progress(report.Created + report.Duplicates + len(report.Rejected))
		}
	}
}

func readBatch(rows *sheet.Reader, blank Resource, report *ImportReport) ([]Resource, error) {
	var batch []Resource
	for len(batch) < importBatch {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if r, problems := DetailsOf(row).apply(blank); len(problems) > 0 {
			report.Rejected = append(report.Rejected, RejectedRow{row.Number, problems})
		} else {
			batch = append(batch, r)
		}
	}
	return batch, nil
}
