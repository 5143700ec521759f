package harvests

import (
	"context"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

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
