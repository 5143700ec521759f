package harvests

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Run finds a run by ID.
func (d *Desk) Run(ctx context.Context, id int64) (_ Run, err error) {
	defer fault.Wrap(&err, "find run %d", id)
	return d.runIn(ctx, d.pool, id)
}

// RunsByID finds runs, in the order given.
func (d *Desk) RunsByID(ctx context.Context, ids []int64) (_ []Run, err error) {
	defer fault.Wrap(&err, "load runs")
	return d.loadRuns(ctx, d.pool, ids)
}

// RunFilter selects runs. Its zero value selects all.
type RunFilter struct {
	HarvestID  int64
	Unfinished bool
}

// Runs gives the page of runs after the one with that ID, newest first.
func (d *Desk) Runs(
	ctx context.Context, f RunFilter, after int64,
) (p postgres.Page[Run], err error) {
	defer fault.Wrap(&err, "list runs")
	rows, err := db.New(d.pool).ListRuns(ctx, db.ListRunsParams{
		HarvestID: f.HarvestID, Unfinished: f.Unfinished, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return p, err
	}
	return postgres.LoadPage(ctx, rows, d.RunsByID)
}

func (d *Desk) loadRuns(ctx context.Context, tx db.DBTX, ids []int64) ([]Run, error) {
	rows, err := db.New(tx).RunsByID(ctx, db.RunsByIDParams{Ids: ids, Now: d.clock.Now()})
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.RunsByIDRow) (Run, error) {
		r := Run{
			ID: row.Run.ID, HarvestID: row.Run.HarvestID, Harvest: row.Harvest,
			Number: row.Run.Number, State: State(row.Run.State), Checksum: row.Run.Checksum,
			StartedAt: row.Run.StartedAt, FinishedAt: row.Run.FinishedAt,
			Seeds: row.Seeds, SeedsDone: row.SeedsDone,
			Documents: row.Documents, Bytes: row.Bytes, Queued: row.Queued, Trouble: row.Trouble,
			Revisits: row.Revisits, Saved: row.Saved,
			Kind: Kind(row.Kind), Purpose: Purpose(row.Run.Purpose), Step: row.Run.Step,
			Continues: row.Run.Continues,
			FollowsID: postgres.Value(row.Run.FollowsID), NextID: row.NextID,
			Exclusions: row.Run.Exclusions, Stop: crawl.Stop(row.Run.Stop), Failures: row.Failed,
			Jobs: row.Jobs, JobsDone: row.JobsDone, JobsAtWork: row.Working,
			Rate: row.Rate, ByteRate: row.ByteRate, Remaining: row.Remaining,
		}
		reason, detail, _ := strings.Cut(row.Waits, " ")
		r.Waits = crawl.NotNow{Reason: crawl.Wait(reason), Detail: detail}
		if row.Run.Paused {
			r.State = Paused
		} else if r.State == Running && row.Working == 0 {
			r.State = Queued
		}
		err := json.Unmarshal(row.Run.Settings, &r.Policy)
		return r, err
	})
}

func (d *Desk) runIn(ctx context.Context, tx db.DBTX, id int64) (Run, error) {
	return postgres.One(d.loadRuns(ctx, tx, []int64{id}))
}

// Holder gives the run that is at work on a site for which a queued run waits, or zero.
func (d *Desk) Holder(ctx context.Context, run Run) (_ Run, err error) {
	defer fault.Wrap(&err, "find what run %d waits for", run.ID)
	if run.State != Queued {
		return Run{}, nil
	}
	params := db.HolderOfSitesParams{RunID: run.ID, Now: d.clock.Now()}
	ids, err := db.New(d.pool).HolderOfSites(ctx, params)
	if err != nil || len(ids) == 0 {
		return Run{}, err
	}
	return d.runIn(ctx, d.pool, ids[0])
}

// RunCounts gives the number of runs in each state. A queued one counts as running.
func (d *Desk) RunCounts(ctx context.Context) (_ map[State]int64, err error) {
	defer fault.Wrap(&err, "count runs")
	counts := map[State]int64{
		Running: 0, Paused: 0, Cancelling: 0, Finished: 0, Cancelled: 0, Failed: 0,
	}
	rows, err := db.New(d.pool).RunCounts(ctx)
	for _, row := range rows {
		counts[State(row.State)] = row.Runs
	}
	return counts, err
}
