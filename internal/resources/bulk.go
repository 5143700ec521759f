package resources

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// MaxBulk is the most resources that one bulk change takes.
const MaxBulk = 10_000

// Action is what a bulk change does.
type Action string

// The actions.
const (
	SetCurator     Action = "curator"
	AddKeywords    Action = "add-keywords"
	RemoveKeywords Action = "remove-keywords"
	MarkUrgent     Action = "urgent"
	MarkNotUrgent  Action = "not-urgent"
	Collect        Action = "collect"
	Uncollect      Action = "uncollect"
	// DecideOpen passes over the resources that are decided already.
	DecideOpen Action = "decide"
)

// Actions lists them all.
func Actions() []Action {
	return []Action{
		SetCurator, AddKeywords, RemoveKeywords, Collect, Uncollect,
		MarkUrgent, MarkNotUrgent, DecideOpen,
	}
}

// Bulk is one change of many resources. Each action reads only its own fields.
type Bulk struct {
	Action     Action `form:"action"`
	Curator    string `form:"curator"`
	Keywords   string `form:"keywords" validate:"text,max=2000"`
	Collection int64  `form:"collection"`
	Decision   `validate:"-"`
}

func (in Bulk) check(count int) fault.Invalid {
	problems := fault.Check(in)
	switch {
	case count > MaxBulk:
		problems.Add(fault.Whole, "too_many_resources", MaxBulk)
	case !slices.Contains(Actions(), in.Action):
		problems.Add("action", "choose")
	case (in.Action == AddKeywords || in.Action == RemoveKeywords) && in.Keywords == "":
		problems.Add("keywords", "required")
	case (in.Action == Collect || in.Action == Uncollect) && in.Collection == 0:
		problems.Add("collection", "choose")
	}
	return problems
}

// ChangeAll makes the change in one transaction, with an entry in the history of each resource.
func (d *Desk) ChangeAll(ctx context.Context, by accounts.User, ids []int64, in Bulk) (err error) {
	defer fault.Wrap(&err, "change %d resources", len(ids))
	if err := cmp.Or(by.May(accounts.Select), in.check(len(ids)).Err()); err != nil {
		return err
	}
	if in.Action == Collect || in.Action == Uncollect {
		return d.changeCollection(ctx, by, in.Collection, func(tx pgx.Tx, c Collection) error {
			return d.collectAll(ctx, tx, by.Actor(), c, ids, in.Action == Collect)
		})
	}
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		curators, err := loadCurators(ctx, tx)
		if err != nil {
			return err
		}
		list, err := lock(ctx, tx, slices.Compact(slices.Sorted(slices.Values(ids)))...)
		for _, r := range list {
			if err == nil {
				err = d.changeOne(ctx, tx, by.Actor(), r, in, curators)
			}
		}
		return err
	})
}

func (d *Desk) changeOne(
	ctx context.Context, tx pgx.Tx, by audit.Actor, old Resource, in Bulk, curators Curators,
) error {
	r, problems := old, fault.Invalid{}
	switch in.Action {
	case SetCurator:
		r.Curator = curators.pick(problems, in.Curator)
	case AddKeywords:
		r.Keywords = withKeywords(r.Keywords, in.Keywords)
	case RemoveKeywords:
		r.Keywords = withoutKeywords(r.Keywords, in.Keywords)
	case MarkUrgent, MarkNotUrgent:
		r.Urgent = in.Action == MarkUrgent
	case DecideOpen:
		if r.Selection.Open() {
			return d.decide(ctx, tx, by, r, in.Decision)
		}
	}
	if err := problems.Err(); err != nil {
		return err
	}
	return d.save(ctx, tx, by, "resource.edit", old, r)
}
