package contracts

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// Add records a contract, as a draft or as signed.
func (d *Desk) Add(ctx context.Context, by accounts.User, in Terms) (id int64, err error) {
	defer fault.Wrap(&err, "add contract")
	err = d.transact(ctx, by, func(tx pgx.Tx) error {
		if in.Replaces != 0 {
			old, err := d.lock(ctx, tx, in.Replaces)
			if err != nil || !old.CanBeReplaced() {
				return cmp.Or(err, error(fault.Field(fault.Whole, "not_replaceable")))
			}
		}
		c, err := d.settle(ctx, tx, by, Contract{state: Draft, ReplacesID: in.Replaces}, in)
		if err != nil {
			return err
		}
		if err := d.insert(ctx, tx, by.Actor(), in.action("contract.add"), &c); err != nil {
			return err
		}
		id = c.ID
		return d.follow(ctx, tx, by.Actor(), Contract{}, c)
	})
	return id, err
}

// CanBeReplaced reports whether a successor may still be drawn up.
func (c Contract) CanBeReplaced() bool { return c.state == signed && c.ReplacedOn == nil }

// Edit changes an unsigned contract, and may sign it. A signed one is only amended.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Terms) (err error) {
	defer fault.Wrap(&err, "edit contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, old Contract) error {
		if !old.Status.Open() || old.Version != in.Version {
			return fault.ErrConflict
		}
		in.Resource = 0
		c, err := d.settle(ctx, tx, by, old, in)
		if err != nil {
			return err
		}
		if c.PublisherID != old.PublisherID && old.state == Negotiation {
			return fault.Field("publisher", "publisher_was_asked")
		}
		return d.store(ctx, tx, by.Actor(), in.action("contract.edit"), old, c)
	})
}

func (in Terms) action(unsigned string) string {
	switch {
	case !in.Sign:
		return unsigned
	case in.Type != "":
		return "contract.license"
	}
	return "contract.sign"
}

// settle checks the terms, finds the publisher, and numbers what is signed.
func (d *Desk) settle(
	ctx context.Context, tx pgx.Tx, by accounts.User, old Contract, in Terms,
) (Contract, error) {
	p, err := d.publisherFor(ctx, tx, by, in)
	if err != nil {
		return old, err
	}
	if in.Resource != 0 && p.ID != 0 {
		if err := d.adopt(ctx, tx, by, in.Resource, p); err != nil {
			return old, err
		}
	}
	held, err := holdingsOf(ctx, tx, p.ID)
	if err != nil {
		return old, err
	}
	c, problems := in.apply(old, held, d.clock.Today())
	if c.PublisherID, c.Publisher = p.ID, p.Name; p.ID == 0 {
		problems.Add("publisher", "unknown_publisher")
	}
	if err := problems.Err(); err != nil || !in.Sign || !c.state.Open() {
		return c, err
	}
	return d.sign(ctx, tx, c)
}

// sign takes the year's next number. Its row stays locked to the end of the
// transaction, so numbers neither repeat nor leave gaps.
func (d *Desk) sign(ctx context.Context, tx pgx.Tx, c Contract) (Contract, error) {
	if c.state = signed; c.Licence.Type != "" {
		return c, nil
	}
	if d.touch != nil { // A rehearsal may take long, and must hold up no signature.
		c.Number = rand.Text()
		return c, nil
	}
	year := c.SignedOn.Year()
	n, err := db.New(tx).NextNumber(ctx, int32(year))
	c.Number = fmt.Sprintf("%d/%d", n, year)
	return c, err
}

// publisherFor gives the zero Publisher for a name that is unknown, or is none.
func (d *Desk) publisherFor(
	ctx context.Context, tx pgx.Tx, by accounts.User, in Terms,
) (Publisher, error) {
	details := PublisherDetails{Name: in.Publisher}
	if len(fault.Check(details)) > 0 {
		return Publisher{}, nil
	}
	found, err := publishersNamed(ctx, tx, in.Publisher)
	if p := found[in.Publisher]; err != nil || p.ID != 0 || !in.NewPublisher {
		return p, err
	}
	p, err := d.insertPublisher(ctx, tx, by, details)
	return p, nameTaken(err, "publisher")
}
