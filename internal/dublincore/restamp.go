package dublincore

import (
	"context"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// matter is what may be out of date in the publications. Triggers raise a doubt
// at each change of what they depend on, and each new day raises one too.
type matter string

const (
	// hiding is whether a record is shown at all. Few records need a look.
	hiding matter = "hiding"
	// anyFact is all that is computed. Every record needs a look.
	anyFact matter = "facts"
)

func (d *Desk) doubt(ctx context.Context, m matter, from time.Time) error {
	return db.New(d.pool).AddDoubt(ctx, db.AddDoubtParams{Matter: string(m), DueOn: from})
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
		return postgres.InTurn(
			func() error { return q.TakeDoubts(ctx, string(m)) },
			func() error { return d.in(tx).doubt(ctx, m, today.AddDate(0, 0, 1)) },
			// Outside the transaction, so that no publication stays locked for long.
			func() error { return d.restamp(ctx, m) },
		)
	})
}

func (d *Desk) restamp(ctx context.Context, m matter) (err error) {
	which := db.PublishedNamesParams{Every: m == anyFact}
	if m == hiding {
		which.Resources, err = d.resources.FirstShortlisted(ctx, resources.MaybeBlocked, math.MaxInt32)
		if err != nil {
			return err
		}
	}
	names, err := db.New(postgres.Replanned{Handle: d.pool}).PublishedNames(ctx, which)
	if err != nil {
		return err
	}
	return postgres.EachBatch(ctx, names, d.entriesNamed, func(batch []Entry) error {
		return d.stampApart(ctx, batch)
	})
}
