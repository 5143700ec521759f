package native

import (
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
)

const (
	// connectionsWithoutDelay is how many requests a host gets at once when no
	// delay applies. With a delay it gets one.
	connectionsWithoutDelay = 4
	addressesLast           = time.Hour
)

// flight is a task in a worker's hands, with all that the worker needs to know.
type flight struct {
	*task
	delay time.Duration
	// answered means that the server has given a reply before.
	answered bool
	// addresses are the host's. The worker looks them up if there are none.
	addresses []netip.Addr

	// outcome is nil if the flight was interrupted, and for a candidate.
	outcome *outcome
	records *spool.Spool
	// payload, unless it is zero, is in those records, where later ones may refer to it.
	payload  warc.Payload
	original warc.Original
	// page is set if the reply is for the browser.
	page *page
	// err is a fault on our side, which ends the job.
	err error
}

func (f *flight) allowance() int {
	if f.delay == 0 {
		return connectionsWithoutDelay
	}
	return 1
}

func (f *flight) deservesRetry() bool { return f.attempts < f.outcome.attempts }

// rest is the host's pause after the flight. A server that has answered before
// is likely to come back, and is worth a longer wait before a retry.
func (f *flight) rest() time.Duration {
	if f.outcome == nil {
		return f.delay
	}
	rest := max(f.delay, f.outcome.rules.Delay, f.outcome.retryAfter)
	if !f.deservesRetry() {
		return rest
	}
	factor := 2 * f.attempts
	if f.answered || f.outcome.isReply() {
		factor = 10 * f.attempts
	}
	return max(rest, min(f.delay*time.Duration(factor), time.Minute))
}

func (f *flight) discard() {
	if f.records != nil {
		f.records.Discard()
	}
}

// isShared reports whether the flight is for a document, which other seeds may wait for.
func (f *flight) isShared() bool { return f.role != roleRobots && !f.is(candidate) }

func (s *schedule) takeOff(t *task) *flight {
	h := s.hosts.of(t.url)
	if now := s.clock.Now(); now.Sub(h.lookedUp) > addressesLast {
		h.addresses, h.lookedUp = nil, now
	}
	f := &flight{
		task: t, delay: t.seed.settings.Delay, answered: h.server(t.url).answered,
		addresses: h.addresses,
	}
	if t.obeys() {
		f.delay = max(f.delay, h.crawlDelay)
	}
	t.attempts++
	h.flights, h.allowance = h.flights+1, f.allowance()
	s.hosts.list(h)
	if f.isShared() {
		t.seed.flights++
		s.underWay[t.url] = nil
	}
	return f
}

// land frees what a flight held.
func (s *schedule) land(f *flight) {
	h := s.hosts.of(f.url)
	if h.flights--; f.addresses != nil {
		h.addresses = f.addresses
	}
	s.hosts.list(h)
	if f.isShared() {
		f.seed.flights--
		s.hosts.hold(s.underWay[f.url]...)
		delete(s.underWay, f.url)
	}
}

// remember notes the last outcome of a fetch.
func (s *schedule) remember(f *flight) {
	s.hosts.of(f.url).server(f.url).note(f.outcome, s.clock.Now())
	if f.isShared() && f.outcome.isReply() && s.unfinished > 1 && s.shares {
		s.recent.put(f.url, *f.outcome)
	}
}
