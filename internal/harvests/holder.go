package harvests

import (
	"context"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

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
