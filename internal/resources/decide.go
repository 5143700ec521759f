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

// apply gives r as decided, or what is wrong with the decision.
func (in Decision) apply(r Resource) (Resource, fault.Invalid) {
	problems := fault.Check(in)
	r.Selection, r.Reason = in.Outcome, in.Reason
	if in.Outcome == Postponed {
		r.PostponedUntil = problems.Date("until", in.Until)
	}
	return r, problems
}

// Decide accepts, rejects or postpones a resource.
func (d *Desk) Decide(ctx context.Context, by accounts.User, id int64, in Decision) (err error) {
	defer fault.Wrap(&err, "decide on resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, r Resource) error {
		if !r.Selection.Open() || r.Round != in.Round {
			return fault.ErrConflict
		}
		return d.decide(ctx, tx, by.Actor(), r, in)
	})
}

func (d *Desk) decide(
	ctx context.Context, tx pgx.Tx, by audit.Actor, old Resource, in Decision,
) error {
	r, problems := in.apply(old)
	if r.PostponedUntil != nil && !r.PostponedUntil.After(d.clock.Today()) {
		problems.Add("until", "date_not_future")
	}
	if err := problems.Err(); err != nil {
		return err
	}
	if err := d.saveSelection(ctx, tx, by, "resource."+string(in.Outcome), old, r); err != nil {
		return err
	}
	params := db.KeepDecisionParams{ID: r.ID, Actor: by.Name, At: d.clock.Now()}
	if err := db.New(tx).KeepDecision(ctx, params); err != nil {
		return err
	}
	if r.Selection == Rejected {
		if err := d.above.Rejected(ctx, tx, by, r.Object()); err != nil {
			return err
		}
	}
	return d.tellNominators(ctx, tx, r.ID)
}

// keepImportedDecision gives its round the decision that an import brought,
// before the resource leaves that round.
func keepImportedDecision(ctx context.Context, tx pgx.Tx, r Resource) error {
	return db.New(tx).KeepDecision(ctx, db.KeepDecisionParams{ID: r.ID, At: r.NominatedAt})
}

// Reopen starts a new round of rating after a decision. Earlier rounds stay.
func (d *Desk) Reopen(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "reopen resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, r Resource) error {
		if r.Selection.Open() {
			return fault.ErrConflict
		}
		return d.newRound(ctx, tx, by.Actor(), r)
	})
}

func (d *Desk) newRound(ctx context.Context, tx pgx.Tx, by audit.Actor, old Resource) error {
	if err := keepImportedDecision(ctx, tx, old); err != nil {
		return err
	}
	r := old
	r.Selection, r.Reason, r.PostponedUntil, r.Round = InRating, "", nil, old.Round+1
	return d.saveSelection(ctx, tx, by, "resource.reopen", old, r)
}

func (d *Desk) saveSelection(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string,
	old, r Resource, causes ...audit.Change,
) error {
	if err := updateSelection(ctx, db.New(tx), r); err != nil {
		return err
	}
	causes = append(causes, audit.Diff(old.Fields(), r.Fields())...)
	return audit.WriteEdit(ctx, tx, d.entry(by, action, r, causes))
}

func updateSelection(ctx context.Context, q *db.Queries, r Resource) error {
	return q.UpdateSelection(ctx, db.UpdateSelectionParams{
		ID: r.ID, Selection: string(r.Selection), Reason: r.Reason,
		PostponedUntil: r.PostponedUntil, Round: r.Round,
	})
}

// BringBack opens a new round for each postponed resource whose date has come.
func (d *Desk) BringBack(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "bring back postponed resources")
	today := d.clock.Today()
	ids, err := db.New(d.pool).DueBack(ctx, today)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
			if r.PostponedUntil == nil || r.PostponedUntil.After(today) {
				return nil // A curator was quicker.
			}
			return d.newRound(ctx, tx, system, r)
		})
		if err := unlessMerged(err); err != nil {
			return err
		}
	}
	return nil
}
