package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/views/qaviews"
	"github.com/waadmin/waadmin/views/texts"
)

type qaCommand struct {
	Report qaReportCommand `cmd:"" help:"Print a run's verdicts and findings, or the trends."`
}

type qaReportCommand struct {
	RunID   int64  `arg:"" optional:"" name:"run" help:"A run's ID. Without one, the trends."`
	Harvest string `env:"-" help:"Give the trends of this harvest alone."`
	JSON    bool   `env:"-" help:"Print JSON."`
	Format  string `env:"-" enum:"csv,xlsx," default:"" help:"Write a table: csv or xlsx."`
}

type reportedResult struct {
	Seed     string          `json:"seed"`
	Verdict  qa.Verdict      `json:"verdict"`
	Findings []string        `json:"findings"`
	Kinds    []findings.Kind `json:"kinds"`
}

type reportedRun struct {
	Run       int64                   `json:"run"`
	Name      string                  `json:"name"`
	StartedAt time.Time               `json:"started_at"`
	Verdicts  map[qa.Verdict]int64    `json:"verdicts"`
	Kinds     map[findings.Kind]int64 `json:"kinds"`
}

func (c *qaReportCommand) Run(ctx context.Context, g *globals, con console) error {
	switch {
	case c.JSON && c.Format != "":
		return errors.New("give --json or --format, not both")
	case c.RunID != 0 && c.Harvest != "":
		return errors.New("give a run or --harvest, not both")
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		ctx := texts.With(ctx, texts.New(a.Zone(), texts.English))
		if c.RunID == 0 {
			return c.trends(ctx, a, con)
		}
		if err := a.Quality.CheckRun(ctx, c.RunID); err != nil {
			return err
		}
		return c.report(ctx, a, con)
	})
}

func (c *qaReportCommand) table() sheet.WriteOptions {
	return sheet.WriteOptions{Format: sheet.Format(c.Format)}
}

func (c *qaReportCommand) report(ctx context.Context, a *app.App, con console) error {
	by := accounts.CommandLine()
	say := func(f findings.Finding) string { return qaviews.Say(ctx, f) }
	if c.Format != "" {
		return a.Quality.ExportReport(ctx, by, c.RunID, say, con.out, c.table())
	}
	all := []reportedResult{}
	err := a.Quality.EachItem(ctx, by, c.RunID, func(i qa.Item) error {
		if i.Verdict == findings.Unchecked {
			return nil
		}
		words := append([]string{}, postgres.Map(i.Findings.Loud(), say)...)
		if c.JSON {
			all = append(all, reportedResult{i.Seed.String(), i.Verdict, words, i.Findings.Kinds()})
			return nil
		}
		lines := append([]string{fmt.Sprintf("%s: %s", i.Seed, i.Verdict)}, words...)
		return postgres.Done(fmt.Fprintln(con.out, strings.Join(lines, "\n  ")))
	})
	if err != nil || !c.JSON {
		return err
	}
	return con.printJSON(all)
}

func (c *qaReportCommand) trends(ctx context.Context, a *app.App, con console) (err error) {
	var h harvests.Harvest
	if c.Harvest != "" {
		if h, err = a.Harvests.Named(ctx, c.Harvest); err != nil {
			return err
		}
	}
	if err := a.Quality.CheckRun(ctx, 0); err != nil {
		return err
	}
	reports, err := a.Quality.Trends(ctx, h.ID)
	switch {
	case err != nil:
		return err
	case c.Format != "":
		return qa.ExportTrends(reports, a.Zone(), con.out, c.table())
	case c.JSON:
		return con.printJSON(append([]reportedRun{}, postgres.Map(reports, reportedRunOf)...))
	}
	for _, r := range reports {
		_, failure := fmt.Fprintf(con.out, "run %d, %s: %d pass, %d review, %d fail\n", r.ID, r.Name(),
			r.Verdicts[findings.Pass], r.Verdicts[findings.Review], r.Verdicts[findings.Fail])
		err = cmp.Or(err, failure)
	}
	return err
}

func reportedRunOf(r qa.Report) reportedRun {
	run := reportedRun{r.ID, r.Name(), r.StartedAt, r.Verdicts, map[findings.Kind]int64{}}
	for _, c := range r.Kinds {
		run.Kinds[c.Kind] = c.Count
	}
	return run
}
