package demo

import (
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// harvest leaves runs that are finished, cancelled and still at work, a harvest
// that never ran, and results with each verdict and with none.
func (f *filler) harvest(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		f.addHistory, f.checkSites, f.harvestTwice, f.addRecords, f.harvestEndless, f.addBrowsing,
		f.addProblem, f.checkFiles,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if _, err := f.define(ctx, "Spolky a kluby", 1, "vcelari"); err != nil {
		return err
	}
	return f.schedule(ctx)
}

// schedule gives the calendar something to show.
func (f *filler) schedule(ctx context.Context) error {
	settings, err := f.Harvests.Settings(ctx)
	if err != nil {
		return err
	}
	settings.Lang = "cs" // It names the harvests that schedules bring into being.
	if err := f.Harvests.Configure(ctx, f.as(accounts.Administrator), settings.Notices); err != nil {
		return err
	}
	for site, every := range map[string]harvests.Frequency{
		"casopis": harvests.Weekly, "obec": "monthly", "hvezdarna": "half-yearly",
	} {
		in := harvests.TypedRhythm{Frequency: every}
		if err := f.Harvests.AddRhythm(ctx, f.as(accounts.Curator), in, f.resources[site]); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) define(
	ctx context.Context, name string, delaySeconds float64, sites ...string,
) (id int64, _ error) {
	in := harvests.NewDefinition(harvests.Selective)
	in.Name, in.Delay, in.MaxDocuments, in.MaxHops = name, fmt.Sprint(delaySeconds), "300", "300"
	for _, site := range sites {
		in.Resources = append(in.Resources, f.url(site))
	}
	return f.Harvests.Create(ctx, f.as(accounts.Curator), in, nil)
}

func (f *filler) harvestTwice(ctx context.Context) error {
	id, err := f.define(ctx, "Místní weby a časopisy", 0.05,
		"obec", "casopis", "hvezdarna", "birds", "divadlo", "kucharka")
	if err != nil {
		return err
	}
	first, err := f.runToEnd(ctx, id)
	if err != nil {
		return err
	}
	if err := f.check(ctx, first); err != nil {
		return err
	}
	_, err = f.runToEnd(ctx, id)
	return err
}

func (f *filler) runToEnd(ctx context.Context, harvestID int64) (harvests.Run, error) {
	run, err := f.Harvests.Start(ctx, f.as(accounts.Curator), harvestID)
	if err != nil {
		return run, err
	}
	return f.Harvests.Wait(ctx, run.ID, func(harvests.Run) {})
}

func (f *filler) check(ctx context.Context, run harvests.Run) error {
	results, err := f.Harvests.ResultsOfRun(ctx, run.ID, harvests.ResultFilter{}, 0)
	if err != nil {
		return err
	}
	for _, result := range results.Items {
		in := qa.Judgement{Verdict: findings.Pass}
		switch result.ResourceID {
		case f.resources["divadlo"].ID:
			in = qa.Judgement{Verdict: findings.Fail, Comment: "Chybí dva obrázky a jedna stránka."}
		case f.resources["kucharka"].ID:
			in = qa.Judgement{Verdict: findings.Review, Comment: "Ověřit diakritiku ve starém receptu."}
		}
		if err := f.Quality.Record(ctx, f.as(accounts.Curator), result.ID, in); err != nil {
			return err
		}
	}
	return nil
}

// The calendar has no last month, so its run goes on for five minutes.
func (f *filler) harvestEndless(ctx context.Context) error {
	id, err := f.define(ctx, "Kalendář akcí", 1, "kalendar")
	if err != nil {
		return err
	}
	operator := f.as(accounts.Operator)
	run, err := f.Harvests.Start(ctx, operator, id)
	if err != nil {
		return err
	}
	if err := f.Harvests.Cancel(ctx, operator, run.ID); err != nil {
		return err
	}
	if _, err := f.Harvests.Wait(ctx, run.ID, func(harvests.Run) {}); err != nil {
		return err
	}
	_, err = f.Harvests.Start(ctx, operator, id)
	return err
}
