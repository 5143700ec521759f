package access

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Columns are those of a list of takedowns.
func Columns() []sheet.Column {
	return []sheet.Column{
		resources.SeedColumns()[0],
		{Name: "scope", Aliases: []string{"rozsah"}},
		{Name: "reason", Title: true, Aliases: []string{"důvod"}},
		{Name: "captured_from", Date: true, Aliases: []string{"from", "start", "od"}},
		{Name: "captured_until", Date: true, Aliases: []string{"until", "to", "end", "do"}},
		{Name: "asked_by", Aliases: []string{"requested by", "requester", "žadatel", "požádal"}},
		{Name: "decided_by", Aliases: []string{"rozhodl"}},
	}
}

// ImportKinds are how lists of contracts and of takedowns are imported. A dry
// run's effect is an Impact.
func (d *Desk) ImportKinds() []imports.Kind {
	return []imports.Kind{
		d.weighed(func(on Stage) imports.Kind { return on.Contracts.ImportKind() }),
		d.weighed(func(on Stage) imports.Kind { return on.Access.importKind() }),
	}
}

// weighed takes no token: imports are few at a time, and must not make a form wait.
func (d *Desk) weighed(kindOn func(Stage) imports.Kind) imports.Kind {
	kind := kindOn(Stage{Contracts: d.contracts, Access: d})
	kind.Rehearse = func(ctx context.Context, run func(pgx.Tx, imports.Kind) error) (any, error) {
		return d.rehearse(ctx, func(tx pgx.Tx, on Stage) error { return run(tx, kindOn(on)) })
	}
	return kind
}

func (d *Desk) importKind() imports.Kind {
	return imports.Kind{
		Name: "takedowns", Needs: accounts.Contract, Columns: Columns(),
		Start: func(_ context.Context, job imports.Job) (imports.Reader, error) {
			im := &importer{Job: job, desk: d, madeBy: map[int64]int{}}
			return im.read, nil
		},
	}
}

type importer struct {
	imports.Job
	desk *Desk
	// madeBy gives the row of each takedown that this import has stored.
	madeBy map[int64]int
}

func (im *importer) read(rows []imports.Row) imports.Store {
	var list []*Takedown
	rowOf := map[*Takedown]*imports.Row{}
	for i := range rows {
		row, cell := &rows[i], rows[i].Source.Get
		row.Subject, row.Detail = cell("url"), cell("reason")
		t, problems := Order{
			URL: cell("url"), Scope: resources.Code[weburl.ScopeKind](cell("scope")),
			From: cell("captured_from"), Until: cell("captured_until"),
			Reason: cell("reason"), AskedBy: cell("asked_by"), DecidedBy: cell("decided_by"),
		}.read()
		if len(problems) > 0 {
			row.Reject(problems)
			continue
		}
		row.Read = audit.Diff(nil, audit.Fields{
			{"covers", t.Scope.String()},
			{"captured_from", calendar.Format(t.From)},
			{"captured_until", calendar.Format(t.Until)},
		})
		list, rowOf[&t] = append(list, &t), row
	}
	return func(ctx context.Context) error { return im.store(ctx, list, rowOf) }
}

func (im *importer) store(
	ctx context.Context, list []*Takedown, rowOf map[*Takedown]*imports.Row,
) error {
	keys := postgres.Map(list, func(t *Takedown) string { return t.Scope.Folded().Key() })
	known, err := takedownsByKey(ctx, im.Tx, keys)
	if err != nil {
		return err
	}
	var fresh []*Takedown
	for _, t := range list {
		key := t.Scope.Folded().Key()
		switch i := slices.IndexFunc(known[key], t.repeats); {
		case i < 0:
			fresh, known[key] = append(fresh, t), append(known[key], t)
		case rowOf[known[key][i]] != nil:
			rowOf[t].Duplicate(audit.Object{}, rowOf[known[key][i]].Number)
		case im.madeBy[known[key][i].ID] != 0:
			rowOf[t].Duplicate(audit.Object{}, im.madeBy[known[key][i].ID])
		default:
			rowOf[t].Duplicate(known[key][i].Object(), 0)
		}
	}
	err = im.desk.insert(ctx, im.Tx, im.By, "takedown.import", fresh...)
	for _, t := range fresh {
		im.madeBy[t.ID] = rowOf[t].Number
	}
	return err
}

// repeats lets a lifted takedown be ordered again, but only for another reason.
func (t *Takedown) repeats(other *Takedown) bool {
	day := calendar.Format
	return day(t.From) == day(other.From) && day(t.Until) == day(other.Until) &&
		(other.LiftedAt == nil || t.Reason == other.Reason)
}
