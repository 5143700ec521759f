package resources

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// settle runs do on a nomination that still waits, under its lock.
func (d *Desk) settle(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Nomination) error,
) error {
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		if err := db.New(tx).LockNomination(ctx, id); err != nil {
			return err
		}
		n, err := postgres.One(loadNominations(ctx, tx, []int64{id}))
		if err != nil {
			return err
		}
		if n.State != Waiting {
			return fault.ErrConflict
		}
		return do(tx, n)
	})
}

// Take adds a nomination to the resource with that ID. Given 0, it goes to the
// resource that has its address, or to a new one in the curator's charge.
func (d *Desk) Take(ctx context.Context, by accounts.User, id, resourceID int64) (err error) {
	defer fault.Wrap(&err, "take nomination %d", id)
	return d.settle(ctx, by, id, func(tx pgx.Tx, n Nomination) error {
		r, err := d.resourceFor(ctx, tx, by, n, resourceID)
		if err != nil {
			return err
		}
		if r.Selection.Open() && n.Proposer == ByPublisher && r.Proposer != ByISSNAgency {
			// The publisher's own wish moves the resource up the queue.
			raised := r
			raised.Proposer, raised.ProposerName = ByPublisher, n.Name
			if err := d.save(ctx, tx, by.Actor(), "resource.edit", r, raised); err != nil {
				return err
			}
		}
		n.State, n.ResourceID, n.Selection = Taken, r.ID, r.Selection
		if err := d.saveNomination(ctx, tx, by, n); err != nil {
			return err
		}
		return d.tell(ctx, tx, n)
	})
}

func (d *Desk) resourceFor(
	ctx context.Context, tx pgx.Tx, by accounts.User, n Nomination, id int64,
) (Resource, error) {
	known, err := findKnown(ctx, tx, []string{n.URL.Key()})
	if err != nil {
		return Resource{}, err
	}
	if id = cmp.Or(id, known[n.URL.Key()]); id != 0 {
		return postgres.One(lock(ctx, tx, id))
	}
	in := Details{URL: n.URL.String(), Title: n.Title, Proposer: n.Proposer}
	if n.Proposer == ByPublisher {
		in.ProposerName = n.Name // A reader's name stays in the inbox.
	}
	if by.ID != 0 {
		in.Curator = by.Name
	}
	return d.nominate(ctx, tx, by, in)
}

// Dismissal turns a nomination down without rating.
type Dismissal struct {
	// Answer is for the nominator, and may be empty.
	Answer string `form:"answer" validate:"text,max=2000"`
	// Tell sends a letter, if the nominator left an address.
	Tell bool `form:"tell"`
}

// Dismiss turns a nomination down.
func (d *Desk) Dismiss(ctx context.Context, by accounts.User, id int64, in Dismissal) (err error) {
	defer fault.Wrap(&err, "dismiss nomination %d", id)
	return d.settle(ctx, by, id, func(tx pgx.Tx, n Nomination) error {
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		n.State, n.Answer = Dismissed, in.Answer
		if err := d.saveNomination(ctx, tx, by, n); err != nil || !in.Tell {
			return err
		}
		return d.tell(ctx, tx, n)
	})
}

// Discard deletes a nomination that is spam. The history keeps its address.
func (d *Desk) Discard(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "discard nomination %d", id)
	return d.settle(ctx, by, id, func(tx pgx.Tx, n Nomination) error {
		if err := db.New(tx).DeleteNomination(ctx, id); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.nominationEntry(by, "nomination.discard", n))
	})
}

func (d *Desk) saveNomination(
	ctx context.Context, tx pgx.Tx, by accounts.User, n Nomination,
) error {
	err := db.New(tx).SettleNomination(ctx, db.SettleNominationParams{
		ID: n.ID, State: string(n.State), ResourceID: postgres.Nullable(n.ResourceID), Answer: n.Answer,
	})
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, d.nominationEntry(by, "nomination."+string(n.State), n))
}

func (d *Desk) nominationEntry(by accounts.User, action string, n Nomination) audit.Entry {
	e := audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action, Subject: n.Object(), Name: titleFor(n.URL),
		Changes: audit.Diff(nil, audit.Fields{{"answer", n.Answer}}),
	}
	if n.ResourceID != 0 {
		e.Parent = Resource{ID: n.ResourceID}.Object()
	}
	return e
}
