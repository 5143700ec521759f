package accounts

import (
	"context"
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// ThrottleWindow is how long attempts are remembered.
const ThrottleWindow = 15 * time.Minute

type limit struct {
	key      string
	attempts int32
}

// Throttle counts a stranger's use of a public form, and gives fault.ErrThrottled
// once that address, or all together, have used it too often in a window.
func (d *Desk) Throttle(ctx context.Context, form, from string, each, all int32) error {
	return d.countAttempt(ctx, limit{form + " " + Network(from), each}, limit{form, all})
}

// countAttempt ends its counting at the first limit that is passed.
func (d *Desk) countAttempt(ctx context.Context, limits ...limit) error {
	now := d.clock.Now()
	for _, l := range limits {
		attempts, err := db.New(d.pool).CountAttempt(ctx, db.CountAttemptParams{
			Key: l.key, Now: now, ExpiresAt: now.Add(ThrottleWindow),
		})
		if err != nil {
			return err
		}
		if attempts > l.attempts {
			return fault.ErrThrottled
		}
	}
	return nil
}

// Network widens an IPv6 address to the block that one client commands.
func Network(from string) string {
	if address, err := netip.ParseAddr(from); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return from
}
