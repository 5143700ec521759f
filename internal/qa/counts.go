package qa

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Counts tells how many results the filter selects with each verdict, and under "" with none.
func (d *Desk) Counts(
	ctx context.Context, by accounts.User, f Filter,
) (_ map[string]int64, err error) {
	defer fault.Wrap(&err, "count results by their checks")
	counts := map[string]int64{}
	for _, f.Verdict = range append(findings.Verdicts(), "") {
		total, err := d.list(by, f, true).Count(ctx, d.c.Pool)
		if err != nil {
			return nil, err
		}
		if total > 0 {
			counts[string(f.Verdict)] = total
		}
	}
	return counts, nil
}
