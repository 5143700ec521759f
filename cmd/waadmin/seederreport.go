package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/views/seederviews"
)

type seederReport struct {
	importReport
	Warnings      []rejectedRow         `json:"warnings"`
	Models        []modelRow            `json:"models"`
	Disagreements []seeder.Disagreement `json:"disagreements"`
	Unharvested   map[string]int        `json:"unharvested"`
}

type modelRow struct {
	Model      string `json:"model"`
	Read       int    `json:"read"`
	Created    int    `json:"created"`
	Duplicates int    `json:"duplicates"`
	// LeftOut counts by reason.
	LeftOut map[string]int `json:"left_out"`
}

func newSeederReport(found seeder.Report, dryRun bool) seederReport {
	locale := english()
	inWords := func(r seeder.Remark) rejectedRow {
		reason := fmt.Sprintf("%s %d: %s %s", r.Model, r.PK, locale.T(r.Cause.Key()), r.Detail)
		return rejectedRow{r.Row, strings.TrimSpace(reason)}
	}
	report := seederReport{
		Warnings: postgres.Map(found.Warnings, inWords), Unharvested: found.Unharvested,
		Disagreements: []seeder.Disagreement{},
	}
	report.Rejected = postgres.Map(found.Rejected, inWords)
	for _, d := range found.Disagreements {
		if dryRun { // These would name nothing.
			d.ResourceID, d.ContractID = 0, 0
		}
		report.Disagreements = append(report.Disagreements, d)
	}
	for _, t := range found.Models {
		row := modelRow{t.Model, t.Read, t.Created, t.Duplicates, map[string]int{}}
		for cause, n := range t.LeftOut {
			row.LeftOut[locale.T(cause.Key())] = n
		}
		report.Models = append(report.Models, row)
		report.Created += t.Created
		report.Duplicates += t.Duplicates
	}
	return report
}

func (r seederReport) print(out io.Writer, dryRun bool) error {
	for _, row := range r.Rejected {
		fmt.Fprintf(out, "row %d: %s\n", row.Row, row.Reason)
	}
	for _, row := range r.Warnings {
		fmt.Fprintf(out, "row %d came in, but: %s\n", row.Row, row.Reason)
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	r.printDisagreements(w)
	r.printUnharvested(w)
	r.printModels(w)
	if dryRun {
		fmt.Fprint(w, "Dry run, nothing stored: ")
	}
	fmt.Fprintf(w, "%d created, %d known already, %d rejected\n",
		r.Created, r.Duplicates, len(r.Rejected))
	return w.Flush()
}

func (r seederReport) printDisagreements(w io.Writer) {
	if len(r.Disagreements) == 0 {
		return
	}
	fmt.Fprintf(w, "\nFor the contract officer, also at %s on the staff site:\n", seederviews.Path)
	fmt.Fprintln(w, "source\tstate\tdisagreement\taddress and name")
	locale := english()
	for _, d := range r.Disagreements {
		kind := locale.T("disagreement_kind." + string(d.Kind))
		fmt.Fprintf(w, "%d\t%s\t%s\t%s %s\n", d.Source, d.State, kind, d.URL, d.Title)
	}
}

func (r seederReport) printUnharvested(w io.Writer) {
	if len(r.Unharvested) == 0 {
		return
	}
	fmt.Fprintln(w, "\nNothing is harvested until you define a selective harvest of each frequency:")
	fmt.Fprintln(w, "frequency\tresources")
	for _, f := range slices.Sorted(maps.Keys(r.Unharvested)) {
		fmt.Fprintf(w, "%s\t%d\n", f, r.Unharvested[f])
	}
}

func (r seederReport) printModels(w io.Writer) {
	fmt.Fprintln(w, "\nmodel\tread\tcame in\tknown\tleft out, and why")
	for _, m := range r.Models {
		start := fmt.Sprintf("%s\t%d\t%d\t%d\t", m.Model, m.Read, m.Created, m.Duplicates)
		if len(m.LeftOut) == 0 {
			fmt.Fprintln(w, start+"0")
		}
		for _, reason := range slices.Sorted(maps.Keys(m.LeftOut)) {
			fmt.Fprintf(w, "%s%d: %s\n", start, m.LeftOut[reason], reason)
			start = "\t\t\t\t"
		}
	}
	fmt.Fprintln(w)
}
