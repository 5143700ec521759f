package dublincore

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// MaxBulk is the most records that one bulk edit changes, and MaxStarted the most that are
// drafted at once.
const (
	MaxBulk    = 10_000
	MaxStarted = 500
)

// Action is what a bulk edit does.
type Action string

// The actions.
const (
	Publish       Action = "publish"
	Withdraw      Action = "withdraw"
	AddValue      Action = "add-value"
	SetValue      Action = "set-value"
	RemoveValue   Action = "remove-value"
	AddSubject    Action = "add-subject"
	RemoveSubject Action = "remove-subject"
)

// Actions lists them all.
func Actions() []Action {
	return []Action{Publish, Withdraw, AddSubject, RemoveSubject, AddValue, SetValue, RemoveValue}
}

// Bulk is a change to many records.
type Bulk struct {
	Action Action `form:"action"`
	metadata.Statement
	Subjects []string `form:"subjects"`
}

// ChangeAll changes every record, or none.
func (d *Desk) ChangeAll(ctx context.Context, by accounts.User, ids []int64, in Bulk) (err error) {
	defer fault.Wrap(&err, "change %d records", len(ids))
	given, problems, err := d.readBulk(ctx, in)
	if len(ids) > MaxBulk {
		problems.Add(fault.Whole, "too_many_records", MaxBulk)
	}
	if err := cmp.Or(by.May(accounts.Catalogue), err, problems.Err()); err != nil {
		return err
	}
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		ids := slices.Compact(slices.Sorted(slices.Values(ids)))
		return postgres.EachBatch(ctx, ids, d.in(tx).Records, func(batch []Record) error {
			changes := postgres.Map(batch, func(r Record) change {
				return change{r, in.Action.apply(r, given)}
			})
			return d.atLength().store(ctx, tx, by.Actor(), "record.edit", changes...)
		})
	})
}

func (d *Desk) readBulk(
	ctx context.Context, in Bulk,
) (given Content, problems fault.Invalid, err error) {
	problems = fault.Invalid{}
	switch in.Action {
	case Publish, Withdraw:
	case AddValue, SetValue, RemoveValue:
		if in.Text == "" {
			return given, fault.Field("text", "required"), nil
		}
		in.Statement, problems = tidy(in.Statement)
		given.Statements = metadata.Statements{in.Statement}
	case AddSubject, RemoveSubject:
		given.Subjects, err = d.pickSubjects(ctx, problems, "subjects", in.Subjects)
		if len(given.Subjects) == 0 {
			problems.Add("subjects", "required")
		}
	default:
		problems.Add("action", "choose")
	}
	return given, problems, err
}

func (a Action) apply(r Record, given Content) Record {
	own := slices.Clone(r.Statements)
	switch a {
	case Publish:
		r.State = Published
	case Withdraw:
		r.State = r.State.toward(Withdrawn)
	case RemoveSubject:
		r.Subjects = slices.DeleteFunc(slices.Clone(r.Subjects), func(s Subject) bool {
			return slices.ContainsFunc(given.Subjects, s.is)
		})
	case RemoveValue:
		r.Statements = slices.DeleteFunc(own, func(s metadata.Statement) bool {
			return given.has(s.Element) && given.says(s)
		})
		r.dismiss(digestOf(given.Statements[0]))
	case SetValue:
		r.Statements = slices.DeleteFunc(own, func(s metadata.Statement) bool {
			return given.has(s.Element)
		})
		r.Content = r.joinedBy(given)
	default:
		r.Content = r.joinedBy(given)
	}
	return r
}

// StartAll saves a draft for the first MaxStarted resources that wait for a record.
func (d *Desk) StartAll(ctx context.Context, by accounts.User) (err error) {
	defer fault.Wrap(&err, "start records")
	ids, err := d.resources.FirstShortlisted(ctx, resources.ToCatalogue, MaxStarted)
	if err := cmp.Or(by.May(accounts.Catalogue), err); err != nil {
		return err
	}
	changes, err := postgres.TryMap(ids, func(id int64) (change, error) {
		r, err := d.Start(ctx, audit.Object{Kind: audit.Resource, ID: id})
		r.State = Draft
		return change{new: r}, err
	})
	if err != nil {
		return err
	}
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		return d.store(ctx, tx, by.Actor(), "record.edit", changes...)
	})
}
