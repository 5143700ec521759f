package browser

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"
)

const (
	// A page is at rest when it has asked for nothing so long: at first, and after a click.
	firstRest, nextRest = 500 * time.Millisecond, 100 * time.Millisecond
	// restless is how long a page that never rests is waited for.
	restless = 10 * time.Second
	// onItsWay is how long a request may take from the page to the gateway.
	onItsWay = 2 * time.Second
	glance   = 20 * time.Millisecond
)

// traffic follows a tab's requests. The gateway sees them too, but on a busy machine later.
type traffic struct {
	mu      sync.Mutex
	events  int
	started map[network.RequestID]time.Time
}

func (tr *traffic) notice(event any) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if tr.started == nil {
			tr.started = map[network.RequestID]time.Time{}
		}
		tr.started[e.RequestID] = time.Now()
	case *network.EventResponseReceived:
		delete(tr.started, e.RequestID)
	case *network.EventLoadingFailed:
		delete(tr.started, e.RequestID)
	case *network.EventLoadingFinished:
		delete(tr.started, e.RequestID)
	default:
		return
	}
	tr.events++
}

func (tr *traffic) now() (events int, busy bool) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	maps.DeleteFunc(tr.started, func(_ network.RequestID, at time.Time) bool {
		return time.Since(at) > onItsWay
	})
	return tr.events, len(tr.started) > 0
}

// settle waits until the page has loaded and come to rest, or ctx ends.
func (t *tab) settle(ctx context.Context, rest time.Duration) {
	var loadedAt time.Time
	for ctx.Err() == nil {
		before, _ := t.traffic.now()
		// The pause runs on the page's own clock, and so after whatever the page had to do.
		loaded, err := inPage[bool](ctx, t, call("rest", rest.Milliseconds()))
		if err != nil || !loaded {
			pause(ctx, glance)
			continue
		}
		loadedAt = cmp.Or(loadedAt, time.Now())
		after, _ := t.traffic.now()
		if before == after && !t.isBusy() || time.Since(loadedAt) > restless {
			return
		}
		for t.isBusy() && ctx.Err() == nil && time.Since(loadedAt) < restless {
			pause(ctx, glance)
		}
	}
}

func (t *tab) isBusy() bool {
	_, busy := t.traffic.now()
	return busy || t.window.gateway.waiting.Load() > 0
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
