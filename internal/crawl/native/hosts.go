package native

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/weburl"
)

// connectionsWithoutDelay is how many requests a host gets at once when no
// delay applies. With a delay it gets one.
const connectionsWithoutDelay = 4

// host is the queue of one host, for http and https alike.
type host struct {
	// Links wait for all else, so that a limit leaves whole pages.
	urgent, links []*task
	delay         time.Duration
	flights       int
	rests         int
	listed        bool
}

func (h *host) isReady() bool {
	free := h.flights == 0 || h.delay == 0 && h.flights < connectionsWithoutDelay
	return free && h.rests == 0 && len(h.urgent)+len(h.links) > 0
}

func (h *host) pop() *task {
	queue := &h.urgent
	if len(h.urgent) == 0 {
		queue = &h.links
	}
	t := (*queue)[0]
	(*queue)[0], *queue = nil, (*queue)[1:]
	return t
}

// hosts gives out tasks host by host in turn, as politeness allows.
type hosts struct {
	clock  clockwork.Clock
	delay  time.Duration
	byName map[string]*host
	ready  []*host
	// woken brings the hosts whose rest is over. Each is to be passed to wake.
	woken chan *host
	ended <-chan struct{}
}

func newHosts(ctx context.Context, clock clockwork.Clock, delay time.Duration) *hosts {
	return &hosts{
		clock: clock, delay: delay,
		byName: map[string]*host{}, woken: make(chan *host), ended: ctx.Done(),
	}
}

func (hs *hosts) of(u weburl.URL) *host {
	h := hs.byName[u.Host()]
	if h == nil {
		h = &host{delay: hs.delay}
		hs.byName[u.Host()] = h
	}
	return h
}

func (hs *hosts) push(tasks ...*task) {
	for _, t := range tasks {
		h := hs.of(t.URL)
		if t.Role == roleLink && t.Redirects == 0 && t.attempts == 0 {
			h.links = append(h.links, t)
		} else {
			h.urgent = append(h.urgent, t)
		}
		hs.list(h)
	}
}

// pop returns a task whose host is ready for a request, or nil.
func (hs *hosts) pop() *task {
	for len(hs.ready) > 0 {
		h := hs.ready[0]
		hs.ready, h.listed = hs.ready[1:], false
		if h.isReady() {
			t := h.pop()
			hs.list(h)
			return t
		}
	}
	return nil
}

// release ends a request, after which the host rests for the given time.
func (hs *hosts) release(h *host, rest time.Duration) {
	h.flights--
	if rest > 0 {
		h.rests++
		hs.clock.AfterFunc(rest, func() {
			select {
			case hs.woken <- h:
			case <-hs.ended:
			}
		})
	}
	hs.list(h)
}

func (hs *hosts) wake(h *host) {
	h.rests--
	hs.list(h)
}

func (hs *hosts) list(h *host) {
	if !h.listed && h.isReady() {
		h.listed = true
		hs.ready = append(hs.ready, h)
	}
}
