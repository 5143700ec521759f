package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Result is what one seed yielded in one run. Until it has a Stop, its
// documents and bytes are live figures.
type Result struct {
	crawl.Result
	ID      int64
	RunID   int64
	Job     int32
	Purpose Purpose
	Kind    Kind
	// ResourceID is 0 for a seed that belongs to no resource.
	ResourceID int64
	// Title is the resource's, or else the seed's address.
	Title string
	Scope weburl.ScopeKind
	// LiveStop is the Stop to come, of a seed whose last files are not stored yet.
	LiveStop crawl.Stop
	// AtWork says that a worker has the seed's job.
	AtWork bool
	// AliasOf is the domain of which the seed is only another name, or empty.
	AliasOf string
	// Private is for a seed that is known only from a registrar's list.
	Private   bool
	Harvest   string
	StartedAt time.Time
}

// Captured reports whether the seed's own page is stored and can be opened.
func (r Result) Captured() bool { return !r.CapturedAt.IsZero() }

// Object names the result in the history.
func (r Result) Object() audit.Object { return audit.Object{Kind: audit.Result, ID: r.ID} }

// Result finds a result by ID.
func (d *Desk) Result(ctx context.Context, id int64) (_ Result, err error) {
	defer fault.Wrap(&err, "find result %d", id)
	return postgres.One(d.Results(ctx, []int64{id}))
}

// Alias stands among the stops of a ResultFilter for the seeds that are aliases.
const Alias crawl.Stop = "alias"

// ResultFilter selects among a run's results. Query is parts of an address.
type ResultFilter struct {
	Query string
	Stop  crawl.Stop
}

// ResultsOfRun gives the page of a run's results after the one with that ID.
func (d *Desk) ResultsOfRun(
	ctx context.Context, runID int64, f ResultFilter, after int64,
) (page postgres.Page[Result], err error) {
	defer fault.Wrap(&err, "list results of run %d", runID)
	l := &postgres.List{
		From: "results x", ID: "x.id", Args: postgres.Args{"run": runID, "stop": f.Stop},
	}
	l.Where(true, "x.run_id = @run")
	l.Where(f.Stop == Alias, "x.alias_of <> ''")
	l.Where(f.Stop != Alias && f.Stop != "", "x.live_stop = @stop")
	l.Where(true, l.Like("lower(x.url)", postgres.SearchPatterns(f.Query)))
	return postgres.PageOf(ctx, d.pool, l, after, l.Count, d.Results)
}

// Stops counts a run's seeds by how they ended.
func (d *Desk) Stops(ctx context.Context, runID int64) (_ map[crawl.Stop]int64, err error) {
	defer fault.Wrap(&err, "count results of run %d", runID)
	return postgres.Tally[crawl.Stop](ctx, d.pool, "stop", runID)
}

// EachResult visits the results of a run and of its later steps: each seed's last.
func (d *Desk) EachResult(ctx context.Context, runID int64, visit func(Result) error) (err error) {
	defer fault.Wrap(&err, "read results of run %d", runID)
	for runID != 0 {
		run, err := d.Run(ctx, runID)
		if err != nil {
			return err
		}
		ids, err := db.New(d.pool).ResultIDsOfRun(ctx, db.ResultIDsOfRunParams{
			RunID: runID, NextID: run.NextID,
		})
		if err != nil {
			return err
		}
		if err := postgres.Each(ctx, ids, d.Results, visit); err != nil {
			return err
		}
		runID = run.NextID
	}
	return nil
}

// ResultsOfResource gives a page of a resource's results, newest first.
func (d *Desk) ResultsOfResource(
	ctx context.Context, resourceID, after int64,
) (page postgres.Page[Result], err error) {
	defer fault.Wrap(&err, "list results of resource %d", resourceID)
	rows, err := db.New(d.pool).ListResultsOfResource(ctx, db.ListResultsOfResourceParams{
		ResourceID: resourceID, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.Results)
}

// Results finds results by ID, in the order given.
func (d *Desk) Results(ctx context.Context, ids []int64) (_ []Result, err error) {
	defer fault.Wrap(&err, "load results")
	rows, err := db.New(d.pool).ResultsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.ResultsByIDRow) (Result, error) {
		x := row.Result
		r := Result{
			ID: x.ID, RunID: x.RunID, ResourceID: postgres.Value(x.ResourceID),
			Title: cmp.Or(row.Title, x.URL.Display()), Scope: x.Scope, LiveStop: crawl.Stop(x.LiveStop),
			Harvest: row.Harvest, StartedAt: row.StartedAt, AtWork: row.AtWork,
			Job: x.Job, Purpose: Purpose(row.Purpose), Kind: Kind(row.Kind),
			AliasOf: x.AliasOf, Private: Kind(row.Kind) == Domain && x.ResourceID == nil,
		}
		err := json.Unmarshal(x.Kept, &r.Result)
		r.Seed, r.Documents, r.Bytes, r.Queued = x.URL, x.Documents, x.Bytes, x.Queued
		r.Failed = x.Failed
		return r, err
	})
}
