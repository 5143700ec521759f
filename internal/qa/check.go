package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Point is one of the checklist.
type Point string

// Checklist lists what a person looks at.
func Checklist() []Point { return []Point{"content", "appearance", "navigation", "media"} }

// Judgement is what a curator fills in.
type Judgement struct {
	InOrder []Point `form:"in_order" validate:"unique,dive,oneof=content appearance navigation media"`
	Verdict Verdict `form:"verdict" validate:"oneof=pass review fail"`
	Comment string  `form:"comment" validate:"required_if=Verdict fail,text,max=5000"`
	// Seen is the number of people's checks that the curator had before them.
	Seen int `form:"version"`
}

// Check is a person's judgement, or an automatic one. A later one replaces none.
type Check struct {
	Verdict   Verdict
	Comment   string
	InOrder   []string
	Automatic bool
	Findings  findings.List
	By        audit.Actor
	At        time.Time
}

// Checks are those of one result, newest first.
type Checks []Check

// ByPeople counts those that are not automatic.
func (all Checks) ByPeople() int {
	return len(slices.DeleteFunc(slices.Clone(all), func(c Check) bool { return c.Automatic }))
}

// Checks lists a result's checks.
func (d *Desk) Checks(ctx context.Context, resultID int64) (_ Checks, err error) {
	defer fault.Wrap(&err, "list checks of result %d", resultID)
	return loadChecks(ctx, d.c.Pool, resultID)
}

func loadChecks(ctx context.Context, tx db.DBTX, resultID int64) (Checks, error) {
	rows, err := db.New(tx).ChecksOf(ctx, resultID)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.ChecksOfRow) (Check, error) {
		c := Check{
			Verdict: Verdict(row.Verdict), Comment: row.Comment, InOrder: row.InOrder, At: row.At,
			Automatic: row.Automatic, By: audit.Actor{ID: postgres.Value(row.UserID), Name: row.Checker},
		}
		err := json.Unmarshal(row.Findings, &c.Findings)
		return c, err
	})
}

// Record adds a person's check to a finished result.
func (d *Desk) Record(ctx context.Context, by accounts.User, id int64, in Judgement) (err error) {
	defer fault.Wrap(&err, "check result %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, item Item) error {
		problems := fault.Check(in)
		if in.Verdict == findings.Pass && !item.Captured() {
			problems.Add("verdict", "pass_without_capture")
		}
		earlier, err := loadChecks(ctx, tx, id)
		if err := cmp.Or(err, problems.Err()); err != nil {
			return err
		}
		if earlier.ByPeople() != in.Seen {
			return fault.ErrConflict
		}
		return d.record(ctx, tx, by, item, in)
	})
}

func (d *Desk) record(
	ctx context.Context, tx pgx.Tx, by accounts.User, item Item, in Judgement,
) error {
	err := db.New(tx).InsertCheck(ctx, db.InsertCheckParams{
		ID: item.ID, Verdict: string(in.Verdict), Comment: in.Comment, InOrder: names(in.InOrder),
		UserID: postgres.Nullable(by.ID), At: d.c.Clock.Now(),
	})
	if err != nil {
		return err
	}
	changes := audit.Diff(
		audit.Fields{{"verdict", string(item.Own)}},
		audit.Fields{{"verdict", string(in.Verdict)}, {"comment", in.Comment}},
	)
	return d.note(ctx, tx, by, "result.check", item.Result, changes...)
}

// Hide keeps a failed result's captures from readers, or shows them again. No file changes.
func (d *Desk) Hide(ctx context.Context, by accounts.User, id int64, hide bool) (err error) {
	defer fault.Wrap(&err, "hide or show result %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, item Item) error {
		action, f := "result.show", item.Facts
		switch {
		case hide == item.Hidden:
			return nil
		case !hide:
			err = access.Unhide(ctx, tx, id)
		case !item.MayHide():
			return fault.ErrConflict
		default:
			action = "result.hide"
			scope := weburl.Scope{Kind: item.Scope, URL: item.Seed}
			err = access.Hide(ctx, tx, id, scope, f.First, f.Last)
		}
		if err != nil {
			return err
		}
		return d.note(ctx, tx, by, action, item.Result)
	})
}

// MayHide is true for a result that has failed, and has captures.
func (i Item) MayHide() bool {
	return i.Verdict == findings.Fail && i.Documents > 0 && !i.Facts.First.IsZero() &&
		i.Purpose != harvests.Patch
}

// MayPin is true for a result that can stand for its site.
func (i Item) MayPin() bool { return i.Captured() && i.Verdict != findings.Fail }

// Pin makes a result the reference of its seed in place of any other, or undoes that.
func (d *Desk) Pin(ctx context.Context, by accounts.User, id int64, pin bool) (err error) {
	defer fault.Wrap(&err, "pin result %d", id)
	var resourceID int64
	err = d.change(ctx, by, id, func(tx pgx.Tx, item Item) error {
		if resourceID = item.ResourceID; pin && !item.MayPin() {
			return fault.ErrConflict
		}
		if err := db.New(tx).Pin(ctx, db.PinParams{ID: id, Pinned: pin}); err != nil {
			return err
		}
		action := map[bool]string{true: "result.pin", false: "result.unpin"}[pin]
		return d.note(ctx, tx, by, action, item.Result)
	})
	if err != nil || resourceID == 0 {
		return err
	}
	return d.rejudge(ctx, resourceID)
}
