// Package proxy lets a browser take the archive for its HTTP proxy: it ends tunnels
// under the archive's own certificate authority, and keeps each reader's date. It has
// no means to dial, so it cannot forward a request.
package proxy

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay/proxy/db"
)

// Host is the proxy's own site. No real site can have the name.
const Host = "waadmin.invalid"

// DateLife is how long a reader's choice of a date holds.
const DateLife = 12 * time.Hour

// Desk keeps what every process of the proxy shares.
type Desk struct {
	pool  *pgxpool.Pool
	clock clockwork.Clock
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock clockwork.Clock) *Desk { return &Desk{pool, clock} }

// Date is the time that the reader at an address has chosen, or zero for the newest captures.
func (d *Desk) Date(ctx context.Context, client string) (_ time.Time, err error) {
	defer fault.Wrap(&err, "find the reader's date")
	dates, err := db.New(d.pool).ChosenDate(ctx, db.ChosenDateParams{
		Client: client, Since: d.clock.Now().Add(-DateLife),
	})
	return append(dates, time.Time{})[0].UTC(), err
}

// Choose sets it.
func (d *Desk) Choose(ctx context.Context, client string, at time.Time) (err error) {
	defer fault.Wrap(&err, "note the reader's date")
	now := d.clock.Now()
	return db.New(d.pool).ChooseDate(ctx, db.ChooseDateParams{
		Client: client, WantedAt: at, Now: now, Since: now.Add(-DateLife),
	})
}
