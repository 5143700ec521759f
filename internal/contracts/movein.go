package contracts

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/weburl"
)

// TakenNumbers gives those that a contract has, and keeps others from signing.
func (m Mover) TakenNumbers(ctx context.Context, numbers []string) ([]string, error) {
	if err := db.New(m.tx).LockNumbers(ctx); err != nil {
		return nil, err
	}
	return db.New(m.tx).TakenNumbers(ctx, numbers)
}

// Add stores contracts in the Status that they have, and sets their IDs.
func (m Mover) Add(ctx context.Context, list []*Contract) (err error) {
	defer fault.Wrap(&err, "move in contracts")
	for _, c := range list {
		c.state, c.imported = c.Status, true
		if c.Status.Signed() && c.Status != Terminated {
			c.state = signed
		}
	}
	if err := m.desk.insert(ctx, m.tx, m.by.Actor(), "contract.import", list...); err != nil {
		return err
	}
	return raiseNumbers(ctx, m.tx, list)
}

// Exclude adds exclusions to a contract, and reports whether any was new.
func (m Mover) Exclude(ctx context.Context, id int64, more []weburl.Scope) (_ bool, err error) {
	defer fault.Wrap(&err, "narrow contract %d", id)
	old, err := m.desk.lock(ctx, m.tx, id)
	c := old
	c.Exclusions = joinScopes(old.Exclusions, more)
	if err != nil || slices.Equal(c.Exclusions, old.Exclusions) {
		return false, err
	}
	return true, m.desk.store(ctx, m.tx, m.by.Actor(), "contract.narrow", old, c)
}

// Contracts finds contracts by ID.
func (m Mover) Contracts(ctx context.Context, ids []int64) ([]Contract, error) {
	return m.desk.load(ctx, m.tx, ids)
}

// Attach adds a scan to a contract.
func (m Mover) Attach(ctx context.Context, id int64, in uploads.Incoming) error {
	c, err := postgres.One(m.Contracts(ctx, []int64{id}))
	if err != nil {
		return err
	}
	return m.desk.attach(ctx, m.tx, m.by.Actor(), c, in)
}

// PublishersByID finds publishers.
func (m Mover) PublishersByID(ctx context.Context, ids []int64) ([]Publisher, error) {
	return m.desk.loadPublishers(ctx, ids)
}
