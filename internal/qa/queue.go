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
	l, err := d.list(ctx, by, f)
	if err != nil {
		return page, err
	}
	return postgres.PageOf(ctx, d.c.Pool, l, after, l.Count, d.items)
}

func (d *Desk) list(ctx context.Context, by accounts.User, f Filter) (*postgres.List, error) {
	l := &postgres.List{
		From: "assessments a", ID: "a.result_id", Order: []string{"a.severity"}, Descending: true,
		Uneven: true,
		Args: postgres.Args{
			"verdict": f.Verdict, "run": f.RunID, "kind": f.Kind, "assignee": f.AssigneeID,
			"now": d.c.Clock.Now(),
		},
	}
	l.Where(f.RunID != 0, "a.run_id = @run")
	l.Where(f.Verdict != "", "a.verdict = @verdict")
	l.Where(f.RunID == 0 && f.Verdict != "", latest)
	l.Where(f.RunID == 0 && f.Verdict == "", "(a.open OR a.own = 'review') AND waits(a, @now)")
	l.Where(f.Kind != "", "a.kinds <> '{}' AND a.kinds @> ARRAY[@kind::text]")
	l.Where(f.AssigneeID == Nobody, "a.assignee_id IS NULL")
	l.Where(f.AssigneeID != Nobody && f.AssigneeID != 0, "a.assignee_id = @assignee")
	l.Where(!by.Can(accounts.Harvest),
		"a.resource_id IS NOT NULL OR a.run_id NOT IN (SELECT id FROM runs WHERE priority = 3)")
	// The same, in a form that spares reading a whole domain harvest.
	l.Where(!by.Can(accounts.Harvest) && f.RunID != 0, `
		(SELECT priority <> 3 FROM runs WHERE id = @run) OR @run = (
			SELECT min(run_id) FROM assessments WHERE run_id >= @run AND resource_id IS NOT NULL)`)
	return l, d.byWords(ctx, l, f)
}

// Next gives the result that follows one in a list, and after the last the first. It gives 0
// if there is no other.
func (d *Desk) Next(
	ctx context.Context, by accounts.User, f Filter, id int64,
) (_ int64, err error) {
	defer fault.Wrap(&err, "find the result after %d", id)
	l, err := d.list(ctx, by, f)
	if err != nil {
		return 0, err
	}
	for _, after := range []int64{id, 0} {
		ids, err := l.IDs(ctx, d.c.Pool, after, 1)
		if err != nil {
			return 0, err
		} else if len(ids) > 0 && ids[0] != id {
			return ids[0], nil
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
