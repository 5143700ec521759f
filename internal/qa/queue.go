package qa

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Filter selects results. Its zero value selects the queue.
type Filter struct {
	// Verdict selects among the latest results of seeds, and those that a person has checked.
	Verdict Verdict
	// RunID selects among all of a run's results.
	RunID int64
	Kind  findings.Kind
	// Query is parts of a title or an address.
	Query string
	// AssigneeID may be Nobody.
	AssigneeID int64
}

// Nobody stands in a Filter for the lack of an assignee.
const Nobody = -1

// List gives a page of results, the worst first.
func (d *Desk) List(
	ctx context.Context, by accounts.User, f Filter, after int64,
) (page postgres.Page[Item], err error) {
	defer fault.Wrap(&err, "list results by their checks")
	rows, err := d.list(ctx, by, f, after, postgres.PageLimit)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.items)
}

func (d *Desk) list(
	ctx context.Context, by accounts.User, f Filter, after int64, most int32,
) ([]db.ListResultsRow, error) {
	return db.New(postgres.Replanned{Handle: d.c.Pool}).ListResults(ctx, db.ListResultsParams{
		Verdict: string(f.Verdict), RunID: f.RunID, Kind: string(f.Kind), AssigneeID: f.AssigneeID,
		Private: by.Can(accounts.Harvest), Now: d.c.Clock.Now(), After: after, MaxRows: most,
		Patterns: postgres.SearchPatterns(f.Query),
	})
}

// Next gives the result that follows one in a list, and after the last the first. It gives 0
// if there is no other.
func (d *Desk) Next(
	ctx context.Context, by accounts.User, f Filter, id int64,
) (_ int64, err error) {
	defer fault.Wrap(&err, "find the result after %d", id)
	for _, after := range []int64{id, 0} {
		rows, err := d.list(ctx, by, f, after, 1)
		if err != nil {
			return 0, err
		} else if len(rows) > 0 && rows[0].ID != id {
			return rows[0].ID, nil
		}
	}
	return 0, nil
}

// Assign gives results to a curator, or with 0 to nobody.
func (d *Desk) Assign(ctx context.Context, by accounts.User, ids []int64, to int64) (err error) {
	defer fault.Wrap(&err, "assign results")
	person, err := d.person(ctx, accounts.Check, "assignee", to)
	for _, id := range ids {
		if err != nil {
			break
		}
		err = d.change(ctx, by, id, func(tx pgx.Tx, item Item) error {
			assignment := db.AssignParams{ResultID: id, AssigneeID: postgres.Nullable(to)}
			err := db.New(tx).Assign(ctx, assignment)
			if err != nil || item.AssigneeID == to {
				return err
			}
			change := audit.Change{Field: "assignee", From: item.Assignee, To: person.Name}
			return d.note(ctx, tx, by, "result.assign", item.Result, change)
		})
	}
	return err
}

// Approve passes many results, and counts them. It leaves those that have no capture, and
// those that a person has failed or passed.
func (d *Desk) Approve(ctx context.Context, by accounts.User, ids []int64) (n int, err error) {
	defer fault.Wrap(&err, "approve results")
	for _, id := range ids {
		err := d.change(ctx, by, id, func(tx pgx.Tx, item Item) error {
			if !item.Captured() || item.Own == findings.Fail || item.Own == findings.Pass && !item.Waits {
				return nil
			}
			n++
			return d.record(ctx, tx, by, item, Judgement{Verdict: findings.Pass})
		})
		if err != nil {
			return n, err
		}
	}
	return n, nil
}
