package dublincore

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// matter is what may be out of date in the publications. Triggers raise a doubt at each change
// of what they depend on, of the records in question or of all. Each new day raises one of all.
type matter string

const (
	// hiding is whether a record is shown at all, and under what. Readers' lists wait for it.
	hiding matter = "hiding"
	// anyFact is all that is computed. Only harvesters wait for it.
	anyFact matter = "facts"
)

// allRecords stands for their names in a doubt.
const allRecords = ""

func (d *Desk) doubt(ctx context.Context, m matter, from time.Time, names ...string) error {
	params := db.AddDoubtsParams{Matter: string(m), DueOn: from, Names: names}
	return db.New(d.pool).AddDoubts(ctx, params)
}

// Restamp moves the datestamp of each record whose rights, collections or captures have changed.
func (d *Desk) Restamp(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "bring datestamps up to date")
	// In this order, the second finds little left to do.
	if err := d.settle(ctx, anyFact); err != nil {
		return err
	}
	return d.settle(ctx, hiding)
}

// settle costs one small query unless there is a doubt.
func (d *Desk) settle(ctx context.Context, m matter) error {
	today := d.clock.Today()
	due := db.InDoubtParams{Matter: string(m), Today: today}
	if doubted, err := db.New(d.pool).InDoubt(ctx, due); !doubted {
		return err
	}
	return postgres.Alone(ctx, d.pool, "doubts "+string(m), func(tx pgx.Tx) error {
		q := db.New(tx)
		if doubted, err := q.InDoubt(ctx, due); !doubted {
			return err // Whoever had the lock has done it.
		}
		names, err := q.TakeDoubts(ctx, db.TakeDoubtsParams{Matter: due.Matter, Today: today})
		if err != nil {
			return err
		}
		if err := d.in(tx).doubt(ctx, m, today.AddDate(0, 0, 1), allRecords); err != nil {
			return err
		}
		// Outside the transaction, so that no publication stays locked for long.
		return d.restamp(ctx, m, names)
	})
}

func (d *Desk) restamp(ctx context.Context, m matter, names []string) error {
	if slices.Contains(names, allRecords) {
		all, err := d.inDoubt(ctx, m)
		if err != nil {
			return err
		}
		listed := postgres.Index(all, func(name string) string { return name })
		names = slices.Concat(all, slices.DeleteFunc(names, func(name string) bool {
			return name == allRecords || listed[name] != ""
		}))
	}
	return postgres.EachBatch(ctx, names, d.entriesNamed, func(batch []Entry) error {
		return d.stampApart(ctx, batch)
	})
}

// inDoubt names the records that a doubt of all can be right about.
func (d *Desk) inDoubt(ctx context.Context, m matter) (_ []string, err error) {
	which := db.PublishedNamesParams{Every: m == anyFact}
	if m == hiding {
		which.Resources, err = d.resources.FirstShortlisted(ctx, resources.MaybeBlocked, math.MaxInt32)
		if err != nil {
			return nil, err
		}
	}
	return db.New(postgres.Replan(d.pool)).PublishedNames(ctx, which)
}
