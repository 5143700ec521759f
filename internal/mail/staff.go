package mail

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// Object names the letter in the history.
func (l Letter) Object() audit.Object { return audit.Object{Kind: audit.Letter, ID: l.ID} }

// SendAgain is Retry at a user's wish.
func (o *Outbox) SendAgain(ctx context.Context, by accounts.User, id int64) error {
	return o.act(ctx, by, id, "letter.retry", func(tx pgx.Tx) error { return o.Retry(ctx, tx, id) })
}

// Withdraw is Cancel at a user's wish.
func (o *Outbox) Withdraw(ctx context.Context, by accounts.User, id int64) error {
	return o.act(ctx, by, id, "letter.cancel", func(tx pgx.Tx) error { return o.Cancel(ctx, tx, id) })
}

// act names no recipient in the history, which must outlive their erasure.
func (o *Outbox) act(
	ctx context.Context, by accounts.User, id int64, action string, do func(pgx.Tx) error,
) error {
	if err := by.May(accounts.Correspond); err != nil {
		return err
	}
	l, err := o.Letter(ctx, id)
	if err != nil || l.State == Sent || l.State == Cancelled {
		return cmp.Or(err, fault.ErrConflict)
	}
	return pgx.BeginFunc(ctx, o.pool, func(tx pgx.Tx) error {
		if err := do(tx); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{
			At: o.clock.Now(), By: by.Actor(), Action: action, Subject: l.Object(),
		})
	})
}
