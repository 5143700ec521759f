package contracts

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Reach gives all the scopes that a contract covers today.
func (d *Desk) Reach(ctx context.Context, c Contract) ([]weburl.Scope, error) {
	return reach(ctx, d.pool, c)
}

func reach(ctx context.Context, tx db.DBTX, c Contract) ([]weburl.Scope, error) {
	if !c.Blanket {
		return c.Scopes, nil
	}
	held, err := holdingsOf(ctx, tx, c.PublisherID)
	held = slices.DeleteFunc(held, func(s weburl.Scope) bool {
		return c.heldKeys != nil && !slices.Contains(c.heldKeys, s.Key())
	})
	return joinScopes(c.Scopes, held), err
}

// settleBlankets keeps ended blanket contracts from what their publishers gain
// later, and frees those that are in force again. It precedes any such gain.
func (d *Desk) settleBlankets(ctx context.Context, tx pgx.Tx, publishers ...int64) error {
	params := db.SettleBlanketsParams{Publishers: publishers, Today: d.clock.Today()}
	return db.New(tx).SettleBlankets(ctx, params)
}

// joinScopes adds those of more that are not there yet.
func joinScopes(own, more []weburl.Scope) []weburl.Scope {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(own, more), func(s weburl.Scope) bool {
		key := s.Key()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
