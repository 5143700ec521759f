package contracts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
)

// Ending is why a contract ends.
type Ending struct {
	Reason  string `form:"reason" validate:"required,text,max=5000"`
	Version int64  `form:"version"`
}

// CanEnd reports whether there is anything left to decline or terminate.
func (c Contract) CanEnd() bool {
	return c.Status == Draft || c.Status == NotStarted || c.Status == InForce
}

// End declines a draft, or terminates a signed contract with immediate effect.
func (d *Desk) End(ctx context.Context, by accounts.User, id int64, in Ending) (err error) {
	defer fault.Wrap(&err, "end contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, old Contract) error {
		if !old.CanEnd() || old.Version != in.Version {
			return fault.ErrConflict
		}
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		c := old
		c.state, c.ClosedOn, c.Reason = Terminated, new(d.clock.Today()), in.Reason
		if old.state == Draft {
			c.state = Declined
		}
		return d.store(ctx, tx, by, "contract."+string(c.state), old, c)
	})
}
