package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Say puts a finding in words.
type Say func(findings.Finding) string

// ExportReport writes a row for each result of a run.
func (d *Desk) ExportReport(
	ctx context.Context, by accounts.User, runID int64, say Say, w io.Writer, o sheet.WriteOptions,
) error {
	table, err := sheet.NewWriter(w, []string{
		"seed", "title", "verdict", "automatic_verdict", "kinds", "findings", "documents", "bytes",
		"assignee",
	}, o)
	if err != nil {
		return err
	}
	return errors.Join(d.EachItem(ctx, by, runID, func(i Item) error {
		return table.Write([]string{
			i.Seed.String(), i.Title, string(i.Verdict), string(i.Automatic),
			strings.Join(names(i.Findings.Kinds()), " "),
			strings.Join(postgres.Map(i.Findings.Loud(), say), "\n"),
			fmt.Sprint(i.Documents), fmt.Sprint(i.Bytes), i.Assignee,
		})
	}), table.Close())
}

// ExportTrends writes a row for each report, with a column for each verdict and kind of finding.
func ExportTrends(reports []Report, zone *time.Location, w io.Writer, o sheet.WriteOptions) error {
	table, err := sheet.NewWriter(w, slices.Concat(
		[]string{"run", "name", "started", "seeds", "documents", "bytes"},
		names(findings.Verdicts()), names(findings.Kinds()),
	), o)
	if err != nil {
		return err
	}
	for _, r := range reports {
		row := []string{
			fmt.Sprint(r.ID), r.Name(), r.StartedAt.In(zone).Format(time.DateTime),
			fmt.Sprint(r.Seeds), fmt.Sprint(r.Documents), fmt.Sprint(r.Bytes),
		}
		for _, verdict := range findings.Verdicts() {
			row = append(row, fmt.Sprint(r.Verdicts[verdict]))
		}
		counts := postgres.Index(r.Kinds, func(c KindCount) findings.Kind { return c.Kind })
		for _, kind := range findings.Kinds() {
			row = append(row, fmt.Sprint(counts[kind].Count))
		}
		err = cmp.Or(err, table.Write(row))
	}
	return errors.Join(err, table.Close())
}
