// Package qa is the quality desk: what curators think of each result.
package qa

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	Unchecked Verdict = ""
	Pass      Verdict = "pass"
	Review    Verdict = "review"
	Fail      Verdict = "fail"
)

// Verdicts lists what a check may say.
func Verdicts() []Verdict { return []Verdict{Pass, Review, Fail} }

// Desk manages checks.
type Desk struct {
	pool     *pgxpool.Pool
	clock    clockwork.Clock
	harvests *harvests.Desk
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock clockwork.Clock, runs *harvests.Desk) *Desk {
	return &Desk{pool: pool, clock: clock, harvests: runs}
}

// Results lists the finished results with that latest verdict, newest first.
func (d *Desk) Results(
	ctx context.Context, v Verdict, after int64,
) (page postgres.Page[harvests.Result], err error) {
	defer fault.Wrap(&err, "list results by verdict")
	rows, err := db.New(d.pool).ListResults(ctx, db.ListResultsParams{
		Verdict: string(v), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.harvests.Results)
}

// LatestVerdicts gives the verdict of each checked result, by the result's ID.
func (d *Desk) LatestVerdicts(
	ctx context.Context, results []harvests.Result,
) (_ map[int64]Verdict, err error) {
	defer fault.Wrap(&err, "find latest verdicts")
	ids := postgres.Map(results, func(r harvests.Result) int64 { return r.ID })
	rows, err := db.New(d.pool).LatestVerdicts(ctx, ids)
	verdicts := map[int64]Verdict{}
	for _, row := range rows {
		verdicts[row.ResultID] = Verdict(row.Verdict)
	}
	return verdicts, err
}
