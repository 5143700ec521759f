package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Run is one execution of a harvest.
type Run struct {
	ID         int64      `json:"id"`
	Harvest    int64      `json:"harvest,omitempty"`
	Name       string     `json:"name"`
	State      string     `json:"state" enum:"queued,running,paused,cancelling,finished,cancelled,failed"`
	Purpose    string     `json:"purpose" doc:"Such as manual, scheduled, first, retry or patch."`
	Engine     string     `json:"engine"`
	Checksum   string     `json:"checksum" doc:"Of its frozen seeds and settings."`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt *time.Time `json:"finished_at"`
	Seeds      int64      `json:"seeds"`
	SeedsDone  int64      `json:"seeds_done"`
	Documents  int64      `json:"documents"`
	Bytes      int64      `json:"bytes"`
	Queued     int64      `json:"queued"`
	Failures   int64      `json:"failures"`
	Revisits   int64      `json:"revisits"`
	SavedBytes int64      `json:"saved_bytes"`
	Rate       float64    `json:"rate" doc:"Documents a second."`
	Exclusions []string   `json:"exclusions"`
	Stop       string     `json:"stop,omitempty"`
	Trouble    string     `json:"trouble,omitempty"`
}

func runOf(r harvests.Run) Run {
	return Run{
		ID: r.ID, Harvest: r.HarvestID, Name: r.Name(), State: string(r.State),
		Purpose: string(r.Purpose), Engine: string(r.Engine), Checksum: r.Checksum,
		StartedAt: r.StartedAt, FinishedAt: r.FinishedAt, Seeds: r.Seeds, SeedsDone: r.SeedsDone,
		Documents: r.Documents, Bytes: r.Bytes, Queued: r.Queued, Failures: r.Failures,
		Revisits: r.Revisits, SavedBytes: r.Saved, Rate: r.Rate, Exclusions: some(r.Exclusions),
		Stop: string(r.Stop), Trouble: r.Trouble,
	}
}

func (a *api) run() kind[harvests.Run, Run] {
	return kind[harvests.Run, Run]{
		api: a, path: "/runs", name: "a run", find: a.Harvests.Run, show: plainly(runOf),
	}
}

type runQuery struct {
	Paged
	Harvest    int64 `query:"harvest"`
	Unfinished bool  `query:"unfinished"`
}

// Exclusion keeps addresses out of a run from now on.
type Exclusion struct {
	Rule string `json:"rule" required:"true" doc:"An address, or a pattern as in a preset."`
}

func (a *api) runOperations() {
	k, d := a.run(), a.Harvests
	create(k, a.harvest().at("POST runs", accounts.Harvest, "Start it now"), func(
		ctx context.Context, by accounts.User, in *One,
	) (int64, error) {
		run, err := d.Start(ctx, by, in.ID)
		return run.ID, err
	})
	list(k, on("GET /runs", accounts.View, "List runs"), func(
		ctx context.Context, _ accounts.User, in *runQuery,
	) (postgres.Page[harvests.Run], error) {
		filter := harvests.RunFilter{HarvestID: in.Harvest, Unfinished: in.Unfinished}
		return d.Runs(ctx, filter, in.after())
	})
	k.readable(accounts.View)
	k.step(k.at("POST pause", accounts.Harvest, "Pause it"), d.Pause)
	k.step(k.at("POST resume", accounts.Harvest, "Resume it"), d.Resume)
	k.step(k.at("POST cancel", accounts.Harvest, "Cancel it, keeping what it captured"), d.Cancel)
	act(k, k.at("POST exclusions", accounts.Harvest, "Exclude addresses while it runs"), func(
		ctx context.Context, by accounts.User, run harvests.Run, in Exclusion,
	) error {
		return d.Exclude(ctx, by, run.ID, harvests.Exclusion(in))
	})
	create(k, k.at("POST retry", accounts.Harvest, "Start a run of its failed seeds"), a.retry)
	a.seedList(k.at("GET seeds", accounts.Harvest, "List its seeds for an outside crawler"),
		d.SeedsOfRun)
	ask(a, k.at("GET log", accounts.Harvest, "Search its log"), a.searchLog)
}

func (a *api) retry(ctx context.Context, by accounts.User, in *One) (int64, error) {
	run, err := a.Harvests.Run(ctx, in.ID)
	if err == nil {
		run, err = a.Harvests.RetryFailed(ctx, by, run)
	}
	return run.ID, err
}

// Line is one fetch, or one address that was passed over.
type Line struct {
	At        time.Time `json:"at"`
	Status    string    `json:"status"`
	Bytes     int64     `json:"bytes"`
	URL       string    `json:"url"`
	Why       string    `json:"why"`
	Via       string    `json:"via"`
	MediaType string    `json:"media_type"`
	Seed      string    `json:"seed"`
	Note      string    `json:"note"`
}

func lineOf(l crawl.Line) Line { return Line(l) }

type logQuery struct {
	Bookmarked
	Search
}

func (a *api) searchLog(ctx context.Context, by accounts.User, in *logQuery) (Page[Line], error) {
	page, err := a.Harvests.SearchLog(ctx, by, in.ID, in.Query, in.After)
	return Page[Line]{Items: postgres.Map(page.Lines, lineOf), Next: page.Next},
		cmp.Or(err, a.run().exists(ctx, in.ID))
}
