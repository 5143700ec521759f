package access

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Order is the form of a takedown.
type Order struct {
	URL string `form:"url"`
	// Scope may be empty, for the one that suits the address.
	Scope     weburl.ScopeKind `form:"scope"`
	From      string           `form:"captured_from"`
	Until     string           `form:"captured_until"`
	Reason    string           `form:"reason" validate:"required,text,max=5000"`
	AskedBy   string           `form:"asked_by" validate:"line,max=300"`
	DecidedBy string           `form:"decided_by" validate:"line,max=300"`
}

func (in Order) read() (Takedown, fault.Invalid) {
	t := Takedown{Reason: in.Reason, AskedBy: in.AskedBy, DecidedBy: in.DecidedBy}
	problems := fault.Check(in)
	t.Scope, _ = problems.Closest("url", in.URL, in.Scope)
	// Without its tracking parameters the address closes more, never less.
	bare, ok := (fault.Invalid{}).Closest("", weburl.Tidy(in.URL), t.Scope.Kind)
	if ok {
		t.Scope = bare
	}
	t.From, t.Until = problems.Period("captured_from", in.From, "captured_until", in.Until)
	return t, problems
}

// TakeDown closes a scope to everyone, from the next request on.
func (d *Desk) TakeDown(ctx context.Context, by accounts.User, in Order) (id int64, err error) {
	defer fault.Wrap(&err, "take down %q", in.URL)
	t, problems := in.read()
	for field, name := range map[string]string{"asked_by": in.AskedBy, "decided_by": in.DecidedBy} {
		if name == "" {
			problems.Add(field, "required")
		}
	}
	if err := cmp.Or(by.May(accounts.Contract), problems.Err()); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		return d.insert(ctx, tx, by.Actor(), "takedown.add", &t)
	})
	return t.ID, err
}

// insert stores new takedowns with their history, and sets their IDs.
func (d *Desk) insert(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, list ...*Takedown,
) error {
	ids, err := db.New(tx).NewTakedownIDs(ctx, int32(len(list)))
	if err != nil {
		return err
	}
	var rows []db.CopyTakedownsParams
	var entries []audit.Entry
	for i, t := range list {
		t.ID = ids[i]
		d.touch(t.Scope)
		rows = append(rows, db.CopyTakedownsParams{
			ID: t.ID, URL: t.Scope.URL, Scope: t.Scope.Kind, Key: t.Scope.Folded().Key(),
			CapturedFrom: t.From, CapturedUntil: t.Until, MadeAt: d.clock.Now(),
			Reason: t.Reason, AskedBy: t.AskedBy, DecidedBy: t.DecidedBy,
			Search: postgres.SearchText(t.Scope.URL.String(), t.Scope.String(), t.Reason, t.AskedBy),
		})
		entries = append(entries, d.entry(by, action, *t, audit.Fields{{"reason", t.Reason}}))
	}
	if _, err := db.New(tx).CopyTakedowns(ctx, rows); err != nil {
		return err
	}
	return audit.Write(ctx, tx, entries...)
}

// Justification says why a takedown is lifted, or looked behind.
type Justification struct {
	Reason string `form:"reason" validate:"required,text,max=5000"`
}

func (in Justification) fields() audit.Fields { return audit.Fields{{"reason", in.Reason}} }

// Lift ends a takedown. It stays on record.
func (d *Desk) Lift(ctx context.Context, by accounts.User, id int64, in Justification) (err error) {
	defer fault.Wrap(&err, "lift takedown %d", id)
	t, err := d.Takedown(ctx, id)
	if err := cmp.Or(by.May(accounts.Contract), err, fault.Check(in).Err()); err != nil {
		return err
	}
	d.touch(t.Scope)
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		params := db.LiftTakedownParams{ID: id, LiftedAt: d.clock.Now(), LiftReason: in.Reason}
		if err := postgres.Changed(db.New(tx).LiftTakedown(ctx, params)); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "takedown.lift", t, in.fields()))
	})
}
