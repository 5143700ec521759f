package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

type harvestRunCommand struct {
	Name string `arg:"" help:"The harvest's name."`
	Wait bool   `help:"Wait for the end, and do the work here if no worker does."`
	JSON bool   `help:"Print the run as JSON."`
}

type runReport struct {
	Run      int64          `json:"run"`
	State    harvests.State `json:"state"`
	Results  []seedReport   `json:"results"`
	Revisits int64          `json:"revisits"`
	Saved    int64          `json:"saved_bytes"`
}

type seedReport struct {
	crawl.Result
	AliasOf string `json:"alias_of,omitempty"`
}

func (c *harvestRunCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		h, err := a.Harvests.Named(ctx, c.Name)
		if err != nil {
			return err
		}
		run, err := a.Harvests.Start(ctx, accounts.CommandLine(), h.ID)
		first := run
		for err == nil && first.Purpose == harvests.NextStep {
			first, err = a.Harvests.Run(ctx, first.FollowsID)
		}
		if err == nil && c.Wait {
			run, err = wait(ctx, a, con, run.ID)
		}
		if err != nil {
			return err
		}
		if err := c.print(ctx, a, con, first.ID, run); err != nil {
			return err
		}
		if run.Over() && run.State != harvests.Finished {
			return fmt.Errorf("run %d ended as %s", run.ID, run.State)
		}
		return nil
	})
}

func wait(ctx context.Context, a *app.App, con console, id int64) (harvests.Run, error) {
	defer con.status("")
	l, told := english(), crawl.Wait("")
	run, err := a.Harvests.Wait(ctx, id, func(r harvests.Run) {
		// A script would otherwise hang without a word.
		if r.Waits.Reason != "" && r.Waits.Reason != told {
			con.status("")
			fmt.Fprintf(con.err, "waadmin: run %d waits: %s\n", r.ID, r.Waits)
			told = r.Waits.Reason
		}
		con.status(fmt.Sprintf("%d of %d seeds, %d documents, %s, %d waiting",
			r.SeedsDone, r.Seeds, r.Documents, l.Bytes(r.Bytes), r.Queued))
	})
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted; run %d goes on with a worker, or with this command again", id)
	}
	return run, err
}

// print gives each seed's last result, from the first step to the last.
func (c *harvestRunCommand) print(
	ctx context.Context, a *app.App, con console, first int64, run harvests.Run,
) error {
	report := runReport{
		Run: run.ID, State: run.State, Results: []seedReport{}, Revisits: run.Revisits,
		Saved: run.Saved,
	}
	if run.Over() {
		add := func(r harvests.Result) error {
			report.Results = append(report.Results, seedReport{r.Result, r.AliasOf})
			return nil
		}
		if err := a.Harvests.EachResult(ctx, first, add); err != nil {
			return err
		}
	}
	if c.JSON {
		return con.printJSON(report)
	}
	fmt.Fprintf(con.out, "Run %d is %s.\n", run.ID, run.State)
	if run.Revisits > 0 {
		fmt.Fprintf(con.out, "The archive held %d of its documents already, which saved %s.\n",
			run.Revisits, english().Bytes(run.Saved))
	}
	results := postgres.Map(report.Results, func(r seedReport) crawl.Result { return r.Result })
	return printResults(con.out, results, run.Settings)
}
