package qa

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/resources"
)

// Judgement is what a curator fills in.
type Judgement struct {
	Verdict Verdict `form:"verdict" validate:"oneof=pass review fail"`
	Comment string  `form:"comment" validate:"required_if=Verdict fail,text,max=5000"`
	// Seen is the number of checks that the curator had before them.
	Seen int `form:"version"`
}

// Check is a judgement that was recorded. A later one replaces none.
type Check struct {
	Verdict Verdict
	Comment string
	By      audit.Actor
	At      time.Time
}

// Checks lists a result's checks, newest first.
func (d *Desk) Checks(ctx context.Context, resultID int64) (_ []Check, err error) {
	defer fault.Wrap(&err, "list checks of result %d", resultID)
	return loadChecks(ctx, d.pool, resultID)
}

func loadChecks(ctx context.Context, tx db.DBTX, resultID int64) ([]Check, error) {
	rows, err := db.New(tx).ChecksOf(ctx, resultID)
	return postgres.Map(rows, func(row db.ChecksOfRow) Check {
		by := audit.Actor{ID: postgres.Value(row.UserID), Name: row.Checker}
		return Check{Verdict: Verdict(row.Verdict), Comment: row.Comment, By: by, At: row.At}
	}), err
}

// Record adds a check to a finished result.
func (d *Desk) Record(ctx context.Context, by accounts.User, id int64, in Judgement) (err error) {
	defer fault.Wrap(&err, "check result %d", id)
	if err := by.May(accounts.Check); err != nil {
		return err
	}
	result, err := d.harvests.Result(ctx, id)
	if err != nil {
		return err
	}
	problems := fault.Check(in)
	if result.Stop == "" {
		problems.Add(fault.Whole, "result_unfinished")
	}
	if in.Verdict == Pass && !result.Captured() {
		problems.Add("verdict", "pass_without_capture")
	}
	if err := problems.Err(); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if err := db.New(tx).LockResult(ctx, id); err != nil {
			return err
		}
		earlier, err := loadChecks(ctx, tx, id)
		if err != nil {
			return err
		}
		if len(earlier) != in.Seen {
			return fault.ErrConflict
		}
		err = db.New(tx).InsertCheck(ctx, db.InsertCheckParams{
			ResultID: id, Verdict: string(in.Verdict), Comment: in.Comment,
			UserID: postgres.Nullable(by.ID), At: d.clock.Now(),
		})
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by, result, earlier, in))
	})
}

func (d *Desk) entry(
	by accounts.User, r harvests.Result, earlier []Check, in Judgement,
) audit.Entry {
	var before audit.Fields
	if len(earlier) > 0 {
		before = audit.Fields{{"verdict", string(earlier[0].Verdict)}}
	}
	after := audit.Fields{{"verdict", string(in.Verdict)}, {"comment", in.Comment}}
	entry := audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: "result.check",
		Subject: r.Object(), Name: r.Title, Changes: audit.Diff(before, after),
	}
	if r.ResourceID != 0 {
		entry.Parent = resources.Resource{ID: r.ResourceID}.Object()
	}
	return entry
}
