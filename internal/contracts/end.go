package contracts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// Ending is why a contract ends.
type Ending struct {
	Reason string `form:"reason" validate:"required,text,max=5000"`
	// CloseAll also closes what the contract would keep open after its end.
	CloseAll bool  `form:"close_all"`
	Version  int64 `form:"version"`
}

// CanEnd reports whether there is anything left to decline or terminate.
func (c Contract) CanEnd() bool {
	return c.Status.Open() || c.Status == NotStarted || c.Status == InForce
}

// End declines an unsigned contract, or terminates a signed one with immediate effect.
func (d *Desk) End(ctx context.Context, by accounts.User, id int64, in Ending) (err error) {
	defer fault.Wrap(&err, "end contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, old Contract) error {
		if !old.CanEnd() || old.Version != in.Version {
			return fault.ErrConflict
		}
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		return d.end(ctx, tx, by.Actor(), old, in)
	})
}

func (d *Desk) end(ctx context.Context, tx pgx.Tx, by audit.Actor, old Contract, in Ending) error {
	c := old
	c.state, c.Reason, c.KeepOpen = Terminated, in.Reason, old.KeepOpen && !in.CloseAll
	c.ClosedOn, c.closedAt = new(d.clock.Today()), new(d.clock.Now())
	if old.state.Open() {
		c.state = Declined
	}
	return d.store(ctx, tx, by, "contract."+string(c.state), old, c)
}
