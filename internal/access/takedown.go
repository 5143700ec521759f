package access

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Takedown is an order to close a scope, whatever the contracts say.
type Takedown struct {
	ID    int64
	Scope weburl.Scope
	// From and Until are the first and last day of the captures that it closes. Either may be nil.
	From, Until                *time.Time
	Reason, AskedBy, DecidedBy string
	MadeAt                     time.Time
	LiftedAt                   *time.Time
	LiftReason                 string
}

// Object names the takedown in the history.
func (t Takedown) Object() audit.Object { return audit.Object{Kind: audit.Takedown, ID: t.ID} }

func (d *Desk) entry(by audit.Actor, action string, t Takedown, said audit.Fields) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action, Subject: t.Object(), Name: t.Scope.String(),
		Changes: audit.Diff(nil, said),
	}
}

func takedownOf(row db.Takedown) Takedown {
	return Takedown{
		ID: row.ID, Scope: weburl.Scope{Kind: row.Scope, URL: row.URL},
		From: row.CapturedFrom, Until: row.CapturedUntil,
		Reason: row.Reason, AskedBy: row.AskedBy, DecidedBy: row.DecidedBy,
		MadeAt: row.MadeAt, LiftedAt: row.LiftedAt, LiftReason: row.LiftReason,
	}
}

// Takedown finds a takedown by ID.
func (d *Desk) Takedown(ctx context.Context, id int64) (_ Takedown, err error) {
	defer fault.Wrap(&err, "find takedown %d", id)
	return postgres.One(d.loadTakedowns(ctx, []int64{id}))
}

// Takedowns lists those that stand, or those that were lifted, newest first.
func (d *Desk) Takedowns(
	ctx context.Context, query string, lifted bool, after int64,
) (page postgres.Page[Takedown], err error) {
	defer fault.Wrap(&err, "list takedowns")
	rows, err := db.New(d.pool).ListTakedowns(ctx, db.ListTakedownsParams{
		Patterns: postgres.SearchPatterns(query), Lifted: lifted, After: after,
		MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadTakedowns)
}

func (d *Desk) loadTakedowns(ctx context.Context, ids []int64) ([]Takedown, error) {
	rows, err := db.New(d.pool).TakedownsByID(ctx, ids)
	return postgres.Map(rows, takedownOf), err
}

func (d *Desk) standing(ctx context.Context) ([]Takedown, error) {
	rows, err := db.New(d.pool).StandingTakedowns(ctx)
	return postgres.Map(rows, takedownOf), err
}

func takedownsByKey(
	ctx context.Context, tx db.DBTX, keys []string,
) (map[string][]*Takedown, error) {
	rows, err := db.New(tx).TakedownsByKey(ctx, keys)
	byKey := map[string][]*Takedown{}
	for _, row := range rows {
		byKey[row.Key] = append(byKey[row.Key], new(takedownOf(row)))
	}
	return byKey, err
}
