package resources

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Decision ends a round of rating.
type Decision struct {
	Outcome Selection `form:"outcome" validate:"oneof=accepted rejected postponed"`
	Reason  string    `form:"reason" validate:"required_if=Outcome rejected,text,max=5000"`
	// Until is the date on which a postponed resource comes back.
	Until string `form:"until" validate:"required_if=Outcome postponed"`
	Round int32  `form:"round"`
}

// Decide accepts, rejects or postpones a resource.
func (d *Desk) Decide(ctx context.Context, by accounts.User, id int64, in Decision) (err error) {
	defer fault.Wrap(&err, "decide on resource %d", id)
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, old Resource) error {
		if !old.Selection.Open() || old.Round != in.Round {
			return fault.ErrConflict
		}
		r, problems := old, fault.Check(in)
		r.Selection, r.Reason = in.Outcome, in.Reason
		if in.Outcome == Postponed {
			r.PostponedUntil = problems.Date("until", in.Until)
			if r.PostponedUntil == nil || !r.PostponedUntil.After(d.clock.Today()) {
				problems.Add("until", "date_not_future")
			}
		}
		if err := problems.Err(); err != nil {
			return err
		}
		return d.saveSelection(ctx, tx, by.Actor(), "resource."+string(in.Outcome), old, r)
	})
}

// Reopen starts a new round of rating after a decision. Earlier rounds stay.
func (d *Desk) Reopen(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "reopen resource %d", id)
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
		if r.Selection.Open() {
			return fault.ErrConflict
		}
		return d.newRound(ctx, tx, by.Actor(), r)
	})
}

func (d *Desk) newRound(ctx context.Context, tx pgx.Tx, by audit.Actor, old Resource) error {
	r := old
	r.Selection, r.Reason, r.PostponedUntil, r.Round = InRating, "", nil, old.Round+1
	return d.saveSelection(ctx, tx, by, "resource.reopen", old, r)
}

func (d *Desk) saveSelection(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string,
	old, r Resource, causes ...audit.Change,
) error {
	err := db.New(tx).UpdateSelection(ctx, db.UpdateSelectionParams{
		ID: r.ID, Selection: string(r.Selection), Reason: r.Reason,
		PostponedUntil: r.PostponedUntil, Round: r.Round,
	})
	if err != nil {
		return err
	}
	causes = append(causes, audit.Diff(old.fields(), r.fields())...)
	return audit.WriteEdit(ctx, tx, d.entry(by, action, r, causes))
}
