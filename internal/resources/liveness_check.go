package resources

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	checkBatch     = 100
	batchesPerTick = 20
	sitesAtOnce    = 8
	checkHold      = 2 * time.Hour
)

// CheckDue tries the current seeds of accepted resources whose turn has come.
// It marks and asks, and never changes a seed.
func (d *Desk) CheckDue(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "check live sites")
	settings, err := d.Settings(ctx)
	if err != nil || settings.CheckDays == 0 {
		return err
	}
	for range batchesPerTick {
		now := d.clock.Now()
		ids, err := db.New(postgres.Replan(d.pool)).ClaimDueSeeds(ctx, db.ClaimDueSeedsParams{
			Now: now, HeldUntil: now.Add(checkHold), Today: d.clock.Today(),
			Days: int32(settings.CheckDays), Tries: int32(settings.CheckTries), MaxRows: checkBatch,
		})
		if err != nil {
			return err
		}
		if err := d.checkSeeds(ctx, ids, settings); err != nil || len(ids) < checkBatch {
			return err
		}
	}
	return nil
}

// CheckNow tries a resource's current seeds at once. It counts as one try.
func (d *Desk) CheckNow(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "check the site of resource %d", id)
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	r, err := d.Resource(ctx, id)
	if err != nil {
		return err
	}
	settings, err := d.Settings(ctx)
	if err != nil {
		return err
	}
	var ids []int64
	for _, s := range r.Seeds() {
		if s.Current(d.clock.Today()) {
			ids = append(ids, s.ID)
		}
	}
	return d.checkSeeds(ctx, ids, settings)
}

// checkSeeds takes the seeds of one site one after another.
func (d *Desk) checkSeeds(ctx context.Context, ids []int64, settings Settings) error {
	rows, err := db.New(d.pool).SeedsByID(ctx, ids)
	if err != nil {
		return err
	}
	bySite := map[string][]db.SeedsByIDRow{}
	for _, row := range rows {
		bySite[row.Site] = append(bySite[row.Site], row)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(sitesAtOnce)
	for _, seeds := range bySite {
		group.Go(func() error {
			for _, row := range seeds {
				if err := unlessMerged(d.checkSeed(ctx, row, settings)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (d *Desk) checkSeed(ctx context.Context, row db.SeedsByIDRow, settings Settings) error {
	finding := livesite.Finding{State: livesite.Unknown}
	if optedOut, err := d.above.OptedOut(ctx, row.URL); err != nil {
		return err
	} else if !optedOut {
		finding = d.visitor.Check(ctx, weburl.Scope{Kind: row.Scope, URL: row.URL})
	}
	return d.change(ctx, row.ResourceID, func(tx pgx.Tx, r Resource) error {
		s, err := r.seed(row.ID)
		if err != nil {
			return err
		}
		live := s.Live.after(finding, d.clock.Now(), settings.CheckTries)
		if err := putLiveness(ctx, tx, s.ID, live); err != nil || live.asked == s.Live.asked {
			return err
		}
		seen := audit.Fields{{"url", s.URL.String()}, {"target", finding.Target.String()}}
		return audit.Write(
			ctx, tx, d.entry(system, "live."+string(live.State), r, audit.Diff(nil, seen)),
		)
	})
}
