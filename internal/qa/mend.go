package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Outcome is how a result stood on one side of a mend.
type Outcome struct {
	Verdict   Verdict       `json:"verdict"`
	Findings  findings.List `json:"findings"`
	Documents int64         `json:"documents"`
}

// Mend is one use of a remedy.
type Mend struct {
	Remedy findings.Remedy
	// ResultID is the result that was mended, and AfterID the one that came of it, or 0.
	ResultID, AfterID int64
	// RunID is 0 for a remedy that harvests nothing.
	RunID         int64
	By            audit.Actor
	At            time.Time
	Before, After Outcome
}

// UnderWay reports whether its run is still to be checked.
func (m Mend) UnderWay() bool { return m.RunID != 0 && m.AfterID == 0 }

// Mends lists those that a result has had or has come of, newest first.
func (d *Desk) Mends(ctx context.Context, resultID int64) (_ []Mend, err error) {
	defer fault.Wrap(&err, "list the mends of result %d", resultID)
	rows, err := d.queries().MendsOf(ctx, resultID)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.MendsOfRow) (Mend, error) {
		m := Mend{
			Remedy: findings.Remedy(row.Remedy), ResultID: row.ResultID, At: row.At,
			AfterID: postgres.Value(row.AfterID), RunID: postgres.Value(row.RunID),
			By: audit.Actor{ID: postgres.Value(row.UserID), Name: row.Mender},
		}
		err := json.Unmarshal(row.Before, &m.Before)
		if err == nil && row.After != nil {
			err = json.Unmarshal(row.After, &m.After)
		}
		return m, err
	})
}

// Mended gives the result that a patch was for.
func (d *Desk) Mended(ctx context.Context, patch harvests.Result) (int64, error) {
	return postgres.Found(d.queries().MendOfRun(ctx, patch.RunID))
}

// Allows reports whether a remedy can do anything for the result.
func (i Item) Allows(remedy findings.Remedy) bool {
	switch remedy {
	case findings.Patch:
		return i.Captured()
	case findings.Browser:
		return i.Shown < i.Facts.Types[findings.Pages] || i.Shown == 0
	case findings.Raise:
		return i.limit() != ""
	case findings.Exclude:
		return i.Facts.TrapRule != ""
	case findings.Move:
		return i.ResourceID != 0 && i.Findings.Find(findings.Moved).Kind != ""
	case findings.Reselect:
		return i.ResourceID != 0
	}
	return remedy == findings.Again || remedy == findings.Record
}

// limit is the one that has cost the result something, or empty.
func (i Item) limit() crawl.Stop {
	if i.Findings.Find(findings.Limit).Kind != "" {
		return i.Stop
	} else if i.Facts.TooLong {
		return crawl.Truncated
	}
	return ""
}

// Mend uses a remedy. For a recording it gives the browser that it has opened.
func (d *Desk) Mend(
	ctx context.Context, by accounts.User, id int64, remedy findings.Remedy,
) (remote *browsing.Remote, err error) {
	defer fault.Wrap(&err, "mend result %d", id)
	item, err := d.mendable(ctx, by, id, remedy)
	if err != nil {
		return nil, err
	}
	// A browser that has been opened must be on record, also if its visitor has gone.
	ctx = context.WithoutCancel(ctx)
	var runID int64
	switch remedy {
	case findings.Reselect:
		err = d.c.Resources.Reopen(ctx, by, item.ResourceID)
	case findings.Record:
		take := harvests.Take{URL: item.Seed.String()}
		if remote, err = d.c.Harvests.Record(ctx, by, take); err == nil {
			runID = remote.RunID
		}
	default:
		return nil, d.harvestAgain(ctx, by, item, remedy)
	}
	if err != nil {
		return nil, err
	}
	return remote, d.inTx(ctx, func(tx pgx.Tx) error {
		return d.noteMend(ctx, tx, by, item, remedy, runID)
	})
}

func (d *Desk) mendable(
	ctx context.Context, by accounts.User, id int64, remedy findings.Remedy,
) (Item, error) {
	item, err := d.Item(ctx, id)
	mends, failure := d.Mends(ctx, id)
	switch err := cmp.Or(by.May(accounts.Harvest), err, failure); {
	case err != nil:
		return item, err
	case item.Verdict == findings.Unchecked:
		return item, fault.Field(fault.Whole, "result_unfinished")
	case slices.ContainsFunc(mends, Mend.UnderWay):
		return item, fault.Field(fault.Whole, "mend_under_way")
	case item.Purpose == harvests.Patch || !item.Allows(remedy):
		return item, fault.ErrConflict
	}
	return item, nil
}

func (d *Desk) harvestAgain(
	ctx context.Context, by accounts.User, item Item, remedy findings.Remedy,
) (err error) {
	var m harvests.Mending
	switch remedy {
	case findings.Patch:
		m.Patch, err = d.wanted(ctx, item)
	case findings.Browser:
		m.Engine = crawl.Browser
	case findings.Raise:
		m.Limit = item.limit()
	case findings.Exclude:
		err = d.c.Harvests.AddTrap(ctx, by, item.Facts.TrapRule)
	case findings.Move:
		m.Seed, err = d.moveSeed(ctx, by, item)
	}
	if err != nil {
		return err
	}
	note := func(tx pgx.Tx, run harvests.Run) error {
		return d.noteMend(ctx, tx, by, item, remedy, run.ID)
	}
	return d.c.Harvests.StartMending(ctx, by, item.Result, m, note)
}

func (d *Desk) moveSeed(ctx context.Context, by accounts.User, item Item) (weburl.Scope, error) {
	to, err := weburl.Parse(item.Findings.Find(findings.Moved).Detail)
	if err != nil {
		return weburl.Scope{}, fault.ErrConflict
	}
	return d.c.Resources.MoveSeed(ctx, by, item.ResourceID, item.Seed, to)
}

func (d *Desk) noteMend(
	ctx context.Context, tx pgx.Tx, by accounts.User, item Item, remedy findings.Remedy, runID int64,
) error {
	err := db.New(tx).InsertMend(ctx, db.InsertMendParams{
		ResultID: item.ID, Remedy: string(remedy), RunID: postgres.Nullable(runID),
		UserID: postgres.Nullable(by.ID), At: d.c.Clock.Now(),
		Before: encode(Outcome{item.Verdict, item.Findings, item.Facts.Documents}),
	})
	if postgres.Violates(err, "mends_one_at_a_time") {
		return fault.Field(fault.Whole, "mend_under_way")
	} else if err != nil {
		return err
	}
	change := audit.Change{Field: "remedy", To: string(remedy)}
	return d.note(ctx, tx, by, "result.mend", item.Result, change)
}
