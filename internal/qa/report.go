package qa

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Report counts a run's results.
type Report struct {
	harvests.Run
	Verdicts map[Verdict]int64
	// Kinds has the commonest first.
	Kinds []KindCount
}

// KindCount is how many results have a kind of finding.
type KindCount struct {
	Kind  findings.Kind
	Count int64
}

// Checked counts the results that have a verdict.
func (r Report) Checked() int64 {
	return r.Verdicts[findings.Pass] + r.Verdicts[findings.Review] + r.Verdicts[findings.Fail]
}

// PassPercent is of those.
func (r Report) PassPercent() int64 { return 100 * r.Verdicts[findings.Pass] / max(r.Checked(), 1) }

// Report gives that of a run.
func (d *Desk) Report(ctx context.Context, runID int64) (_ Report, err error) {
	defer fault.Wrap(&err, "report on run %d", runID)
	return postgres.One(d.reports(ctx, []int64{runID}))
}

// TrendRuns is how far back Trends go.
const TrendRuns = 100

// Trends gives the reports of a harvest's latest runs, or with 0 of any, newest first.
// Mends and recordings are not among them.
func (d *Desk) Trends(ctx context.Context, harvestID int64) (_ []Report, err error) {
	defer fault.Wrap(&err, "report on the latest runs")
	ids, err := d.queries().LatestRuns(ctx, db.LatestRunsParams{
		HarvestID: harvestID, MaxRows: TrendRuns,
	})
	if err != nil {
		return nil, err
	}
	return d.reports(ctx, ids)
}

func (d *Desk) reports(ctx context.Context, ids []int64) ([]Report, error) {
	runs, err := d.c.Harvests.RunsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	verdicts, err := d.queries().VerdictsOfRuns(ctx, ids)
	if err != nil {
		return nil, err
	}
	kinds, err := d.queries().KindsOfRuns(ctx, ids)
	return postgres.Map(runs, func(run harvests.Run) Report {
		r := Report{Run: run, Verdicts: map[Verdict]int64{}}
		for _, row := range verdicts {
			if row.RunID == run.ID {
				r.Verdicts[Verdict(row.Verdict)] = row.Count
			}
		}
		for _, row := range kinds {
			if row.RunID == run.ID {
				r.Kinds = append(r.Kinds, KindCount{findings.Kind(row.Kind), row.Count})
			}
		}
		return r
	}), err
}

// EachItem visits the results of a run and its later steps that the user may see: each seed's last.
func (d *Desk) EachItem(
	ctx context.Context, by accounts.User, runID int64, visit func(Item) error,
) error {
	const batchSize = 500
	var batch []harvests.Result
	flush := func() error {
		items, err := d.Assess(ctx, batch)
		for _, item := range items {
			if err == nil && (!item.Private || by.Can(accounts.Harvest)) {
				err = visit(item)
			}
		}
		batch = batch[:0]
		return err
	}
	err := d.c.Harvests.EachResult(ctx, runID, func(r harvests.Result) error {
		if batch = append(batch, r); len(batch) < batchSize {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}
