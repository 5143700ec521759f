package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Assessment is where a result stands. It is zero until the result has been checked.
type Assessment struct {
	Facts    findings.Facts
	Findings findings.List
	// Replayed is what the visual check saw. ToReplay says that it is still to come.
	Replayed []findings.Replayed
	ToReplay bool
	// Verdict is a person's if Own is set, and else the same as Automatic.
	Verdict, Automatic, Own Verdict
	// Waits says that it is in the queue.
	Waits bool
	// ReferenceID is the result that it was compared with, or 0.
	ReferenceID int64
	AssigneeID  int64
	Assignee    string
	// Pictured says that Picture has its home page.
	Pinned, Hidden, Pictured bool
}

func assessmentOf(row db.Assessment) (Assessment, error) {
	a := Assessment{
		Verdict: Verdict(row.Verdict), Automatic: Verdict(row.Automatic), Own: Verdict(row.Own),
		ReferenceID: postgres.Value(row.ReferenceID), AssigneeID: postgres.Value(row.AssigneeID),
		Pinned: row.Pinned, ToReplay: row.ToReplay,
	}
	err := errors.Join(json.Unmarshal(row.Facts, &a.Facts),
		json.Unmarshal(row.Findings, &a.Findings), json.Unmarshal(row.Replayed, &a.Replayed))
	return a, err
}

// Item is a result with its assessment.
type Item struct {
	harvests.Result
	Assessment
}

// Assess adds to results where they stand.
func (d *Desk) Assess(ctx context.Context, results []harvests.Result) (_ []Item, err error) {
	defer fault.Wrap(&err, "load the checks of results")
	ids := postgres.Map(results, func(r harvests.Result) int64 { return r.ID })
	rows, err := d.queries().AssessmentsByID(ctx, db.AssessmentsByIDParams{
		Ids: ids, Now: d.c.Clock.Now(),
	})
	if err != nil {
		return nil, err
	}
	byID := postgres.Index(rows, func(r db.AssessmentsByIDRow) int64 { return r.Assessment.ResultID })
	return postgres.TryMap(results, func(r harvests.Result) (Item, error) {
		row, checked := byID[r.ID]
		if !checked {
			return Item{Result: r}, nil
		}
		a, err := assessmentOf(row.Assessment)
		a.Waits, a.Assignee, a.Hidden, a.Pictured = row.Waits, row.Assignee, row.Hidden, row.Pictured
		return Item{withoutPatched(r, a.Facts.Patched), a}, err
	})
}

func withoutPatched(r harvests.Result, patched []string) harvests.Result {
	left := slices.DeleteFunc(slices.Clone(r.Failures), func(f crawl.Failure) bool {
		return slices.Contains(patched, f.URL)
	})
	r.Failures, r.Failed = left, r.Failed-int64(len(r.Failures)-len(left))
	return r
}

func (d *Desk) items(ctx context.Context, ids []int64) ([]Item, error) {
	results, err := d.c.Harvests.Results(ctx, ids)
	if err != nil {
		return nil, err
	}
	return d.Assess(ctx, results)
}

// Item finds one. A finished result that no worker has come to is checked first.
func (d *Desk) Item(ctx context.Context, id int64) (item Item, err error) {
	defer fault.Wrap(&err, "find result %d", id)
	item, err = postgres.One(d.items(ctx, []int64{id}))
	if err != nil || item.Stop == "" || item.Verdict != findings.Unchecked {
		return item, err
	}
	if err := d.checkJob(ctx, db.JobsToCheck{RunID: item.RunID, Job: item.Job}); err != nil {
		d.c.Log.WarnContext(ctx, "a result could not be checked", "result", id, "error", err)
	}
	return postgres.One(d.items(ctx, []int64{id}))
}

// Series gives a result and the earlier ones of its seed, newest first.
func (d *Desk) Series(ctx context.Context, id int64, most int32) (_ []Item, err error) {
	defer fault.Wrap(&err, "list the results before %d", id)
	ids, err := d.queries().Series(ctx, db.SeriesParams{ID: id, MaxRows: most})
	if err != nil {
		return nil, err
	}
	return d.items(ctx, ids)
}

// change runs do while it holds the lock of a checked result.
func (d *Desk) change(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Item) error,
) error {
	item, err := d.Item(ctx, id)
	if err := cmp.Or(by.May(accounts.Check), err); err != nil {
		return err
	}
	return d.inTx(ctx, func(tx pgx.Tx) error {
		row, err := db.New(tx).LockAssessment(ctx, id)
		if errors.Is(err, pgx.ErrNoRows) {
			return fault.Field(fault.Whole, "result_unfinished")
		} else if err != nil {
			return err
		}
		if item.Verdict != Verdict(row.Verdict) || item.Own != Verdict(row.Own) {
			return fault.ErrConflict
		}
		return do(tx, item)
	})
}
