package wire

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// Throttle caps the bytes a second that all of a client's connections read.
type Throttle struct {
	Clock          clockwork.Clock
	BytesPerSecond int64

	mu sync.Mutex
	// paidAt is when all that has been read is paid for.
	paidAt time.Time
}

// pay waits until size more bytes are within the cap.
func (t *Throttle) pay(ctx context.Context, size int) {
	// A little credit makes up for timers that fire late.
	const credit = 100 * time.Millisecond
	t.mu.Lock()
	now := t.Clock.Now()
	if idle := now.Add(-credit); t.paidAt.Before(idle) {
		t.paidAt = idle
	}
	t.paidAt = t.paidAt.Add(time.Duration(size) * time.Second / time.Duration(t.BytesPerSecond))
	wait := t.paidAt.Sub(now)
	t.mu.Unlock()
	if wait <= 0 {
		return
	}
	timer := t.Clock.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-timer.Chan():
	case <-ctx.Done():
	}
}
