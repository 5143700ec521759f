package contracts

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Amending is the form by which a signed contract changes.
type Amending struct {
	Terms `validate:"-"`
	// Correction mends what was recorded wrongly. Otherwise it is an addendum,
	// which the parties signed on the day of AddendumOn.
	Correction bool   `form:"-"`
	AddendumOn string `form:"addendum_on"`
	Reason     string `form:"reason" validate:"required,text,max=5000"`
}

// Amendment is an addendum or a correction, as recorded.
type Amendment struct {
	// Number counts the addenda from 1. It is 0 for a correction, which has no SignedOn.
	Number   int
	SignedOn *time.Time
	Reason   string
	Changes  []audit.Change
	By       audit.Actor
	At       time.Time
}

// TakesAddenda reports whether the parties can still change the contract.
func (c Contract) TakesAddenda() bool {
	return c.state == signed && c.Status != Replaced && c.Licence.Type == ""
}

// Amend changes a signed contract with immediate effect, and records how and why.
func (d *Desk) Amend(ctx context.Context, by accounts.User, id int64, in Amending) (err error) {
	defer fault.Wrap(&err, "amend contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, old Contract) error {
		if !old.Status.Signed() || !in.Correction && !old.TakesAddenda() || old.Version != in.Version {
			return fault.ErrConflict
		}
		signedOn, problems := in.check(old, d.clock.Today())
		c, err := d.settle(ctx, tx, by, old, in.terms(old))
		if more, invalid := errors.AsType[fault.Invalid](err); invalid {
			maps.Copy(problems, more)
		} else if err != nil {
			return err
		}
		changes := audit.Diff(old.fields(), c.fields())
		if in.Correction && len(changes)+len(problems) == 0 {
			problems.Add(fault.Whole, "nothing_corrected")
		}
		if err := problems.Err(); err != nil {
			return err
		}
		if err := d.insertAmendment(ctx, tx, id, Amendment{
			SignedOn: signedOn, Reason: in.Reason, Changes: changes, By: by.Actor(),
		}); err != nil {
			return err
		}
		action := map[bool]string{true: "contract.correct", false: "contract.addendum"}[in.Correction]
		return d.store(ctx, tx, by.Actor(), action, old, c, audit.Change{
			Field: "reason", To: in.Reason,
		})
	})
}

// terms keeps what this kind of amendment cannot change.
func (in Amending) terms(old Contract) Terms {
	t, was := in.Terms, old.Terms()
	t.Sign, t.Resource = true, 0
	if !in.Correction {
		t.Publisher, t.SignedOn = was.Publisher, was.SignedOn
	}
	if old.Licence.Type == "" {
		t.Licence = Licence{}
	}
	return t
}

func (in Amending) check(old Contract, today time.Time) (signedOn *time.Time, _ fault.Invalid) {
	problems := fault.Check(in)
	if old.Licence.Type != "" && in.Type == "" {
		problems.Add("licence", "choose")
	}
	if in.Correction {
		return nil, problems
	}
	switch signedOn = problems.Date("addendum_on", in.AddendumOn); {
	case signedOn == nil:
		problems.Add("addendum_on", "required")
	case signedOn.After(today):
		problems.Add("addendum_on", "date_in_future")
	case old.SignedOn != nil && signedOn.Before(*old.SignedOn):
		problems.Add("addendum_on", "before_signing")
	}
	return signedOn, problems
}

func (d *Desk) insertAmendment(ctx context.Context, tx pgx.Tx, id int64, a Amendment) error {
	// Notes are internal, and may name people. The history has them, and can be erased.
	terms := slices.DeleteFunc(append([]audit.Change{}, a.Changes...), func(c audit.Change) bool {
		return c.Field == "note"
	})
	changes, err := json.Marshal(terms)
	if err != nil {
		return err
	}
	return db.New(tx).InsertAmendment(ctx, db.InsertAmendmentParams{
		ContractID: id, SignedOn: a.SignedOn, Reason: a.Reason, Changes: changes,
		Actor: a.By.Name, At: d.clock.Now(),
	})
}

// Amendments lists a contract's addenda and corrections, the oldest first.
func (d *Desk) Amendments(ctx context.Context, id int64) (_ []Amendment, err error) {
	defer fault.Wrap(&err, "list amendments of contract %d", id)
	rows, err := db.New(d.pool).Amendments(ctx, id)
	if err != nil {
		return nil, err
	}
	addenda := 0
	return postgres.TryMap(rows, func(row db.Amendment) (Amendment, error) {
		a := Amendment{
			SignedOn: row.SignedOn, Reason: row.Reason, By: audit.Actor{Name: row.Actor}, At: row.At,
		}
		if a.SignedOn != nil {
			addenda++
			a.Number = addenda
		}
		err := json.Unmarshal(row.Changes, &a.Changes)
		return a, err
	})
}
