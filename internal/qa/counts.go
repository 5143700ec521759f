package qa

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Counts tells how many results the filter selects with each verdict, and under "" with none.
// It gives nil for a search, which would have to be made once for each.
func (d *Desk) Counts(
	ctx context.Context, by accounts.User, f Filter,
) (_ map[string]int64, err error) {
	defer fault.Wrap(&err, "count results by their checks")
	if f.Query != "" || f.Kind != "" || f.AssigneeID != 0 {
		return nil, nil
	}
	if f.RunID != 0 && by.Can(accounts.Harvest) {
		return d.countsOfRun(ctx, f.RunID)
	}
	counts := map[string]int64{}
	for _, f.Verdict = range append(findings.Verdicts(), "") {
		l, err := d.list(ctx, by, f)
		if err != nil {
			return nil, err
		}
		total, err := l.Count(ctx, d.c.Pool)
		if err != nil {
			return nil, err
		}
		if total > 0 {
			counts[string(f.Verdict)] = total
		}
	}
	return counts, nil
}

func (d *Desk) countsOfRun(ctx context.Context, runID int64) (map[string]int64, error) {
	report, err := d.Report(ctx, runID)
	counts := map[string]int64{}
	for verdict, n := range report.Verdicts {
		counts[string(verdict)] += n
		counts[""] += n
	}
	return counts, err
}
