package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// claim takes a job's lease. Claims go one at a time, so that no two jobs get one site.
func (d *Desk) claim(ctx context.Context, id jobID, givesWay bool) (*lease, error) {
	l := &lease{Desk: d, jobID: id, givesWay: givesWay}
	err := pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		if err := q.LockClaims(ctx); err != nil {
			return err
		}
		now := d.clock.Now()
		row, err := q.ClaimJob(ctx, db.ClaimJobParams{
			RunID: id.RunID, Number: id.Number, Now: now, Until: now.Add(leaseLife), GivesWay: givesWay,
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return errNotClaimed
		} else if err != nil {
			return err
		}
		return l.load(ctx, tx, row)
	})
	return l, err
}

func (l *lease) load(ctx context.Context, tx pgx.Tx, row db.ClaimJobRow) error {
	l.token, l.failures, l.batches = row.Lease, row.Failures, row.Batches
	l.cancelled, l.hasWaited = crawl.Stop(row.Stop), row.WaitsFor != ""
	l.job.Name, l.job.Checkpoint = l.name(), row.Checkpoint
	settings, err := loadSettings(ctx, tx)
	if err := cmp.Or(err, json.Unmarshal(row.Settings, &l.policy)); err != nil {
		return err
	}
	l.job.Settings, l.heeded = settings.bind(l.policy.Settings), [2]int64{
		int64(len(row.Exclusions)), settings.Version,
	}
	l.job.Settings.Exclude = append(l.job.Settings.Exclude, row.Exclusions...)
	l.job.Template, l.job.LogRefusals = settings.Template, true
	l.checksProfile = l.policy.ProfileID != 0 && l.policy.Engine != crawl.Hand
	seeds, err := db.New(tx).SeedsOfJob(ctx, db.SeedsOfJobParams{RunID: l.RunID, Job: l.Number})
	for _, s := range seeds {
		l.rows = append(l.rows, resultRow{id: s.ID})
		l.job.Seeds = append(l.job.Seeds, weburl.Scope{Kind: s.Scope, URL: s.URL})
	}
	return err
}

// prepare gives the job what it needs, and drops the seeds that are not to be crawled.
func (l *lease) prepare(ctx context.Context) error {
	l.job.Holdings = l.holdings()
	if l.job.Checkpoint != nil {
		l.job.Journal = l.journal(ctx)
	}
	l.job.Dropped = map[int]crawl.Stop{}
	if l.cancelled != "" {
		for i := range l.job.Seeds {
			l.job.Dropped[i] = l.cancelled
		}
		return nil
	}
	if err := l.equip(ctx, &l.job, l.policy); err != nil || !l.policy.OnlyContracted {
		return err
	}
	rules, err := l.access.RulesOfAll(ctx, postgres.Map(l.job.Seeds, func(s weburl.Scope) weburl.URL {
		return s.URL
	}))
	for i, r := range rules {
		if !contracted(r) {
			l.job.Dropped[i] = crawl.NoContract
		}
	}
	return err
}
