package contracts

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// Add records a contract, as a draft or as signed.
func (d *Desk) Add(ctx context.Context, by accounts.User, in Terms) (id int64, err error) {
	defer fault.Wrap(&err, "add contract")
	if err := by.May(accounts.Contract); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		c, err := d.settle(ctx, tx, by, Contract{state: Draft}, in)
		if err != nil {
			return err
		}
		if c.ID, err = db.New(tx).InsertDraft(ctx, c.PublisherID); err != nil {
			return err
		}
		id = c.ID
		return d.store(ctx, tx, by, in.action("contract.add"), Contract{}, c)
	})
	return id, err
}

// Edit changes a draft, and may sign it. A signed contract is never edited.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Terms) (err error) {
	defer fault.Wrap(&err, "edit contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, old Contract) error {
		if old.state != Draft || old.Version != in.Version {
			return fault.ErrConflict
		}
		c, err := d.settle(ctx, tx, by, old, in)
		if err != nil {
			return err
		}
		return d.store(ctx, tx, by, in.action("contract.edit"), old, c)
	})
}

func (in Terms) action(unsigned string) string {
	if in.Sign {
		return "contract.sign"
	}
	return unsigned
}

// settle checks the terms, finds the publisher, and numbers what is signed.
func (d *Desk) settle(
	ctx context.Context, tx pgx.Tx, by accounts.User, old Contract, in Terms,
) (Contract, error) {
	c, problems := in.apply(old, d.clock.Today())
	if _, bad := problems["publisher"]; !bad {
		p, err := d.publisherFor(ctx, tx, by, in)
		if errors.Is(err, pgx.ErrNoRows) {
			problems.Add("publisher", "unknown_publisher")
		} else if err != nil {
			return c, nameTaken(err, "publisher")
		}
		c.PublisherID, c.Publisher = p.ID, p.Name
	}
	if err := problems.Err(); err != nil || !in.Sign {
		return c, err
	}
	year := c.SignedOn.Year()
	n, err := db.New(tx).NextNumber(ctx, int32(year))
	c.Number = fmt.Sprintf("%d/%d", n, year)
	return c, err
}

func (d *Desk) publisherFor(
	ctx context.Context, tx pgx.Tx, by accounts.User, in Terms,
) (Publisher, error) {
	row, err := db.New(tx).PublisherNamed(ctx, in.Publisher)
	if errors.Is(err, pgx.ErrNoRows) && in.NewPublisher {
		return d.insertPublisher(ctx, tx, by, PublisherDetails{Name: in.Publisher})
	}
	return publisherOf(row), err
}
