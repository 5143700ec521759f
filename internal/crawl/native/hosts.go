package native

import (
	"maps"
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// idleHosts is how many hosts a job remembers before it forgets the idle ones.
const idleHosts = 5000

// host is the queue of one host, for http and https alike.
type host struct {
	// Links wait for all else, so that a limit leaves whole pages.
	urgent, links queue
	// errands are for robots.txt, and held are tasks that were taken out once already.
	errands, held []*task
	// loads wait for the rules.
	loads []*task
	// stalls counts the host's servers whose rules are awaited.
	stalls int
	// flights counts the tasks with workers, of which there may be allowance.
	flights, allowance int
	listed             bool

	http, https server
	crawlDelay  time.Duration
	// addresses were looked up at lookedUp.
	addresses []netip.Addr
	lookedUp  time.Time
}

func (h *host) server(u weburl.URL) *server {
	if u.Scheme() == "https" {
		return &h.https
	}
	return &h.http
}

func (h *host) hasTasks() bool { return len(h.held) > 0 || h.urgent.Len()+h.links.Len() > 0 }

func (h *host) isReady() bool {
	return h.flights < h.allowance && (len(h.errands) > 0 || h.stalls == 0 && h.hasTasks())
}

func (h *host) isIdle() bool { return h.flights+h.stalls+len(h.errands) == 0 && !h.hasTasks() }

func (h *host) pop() (t *task) {
	switch {
	case len(h.errands) > 0:
		t, h.errands = h.errands[0], h.errands[1:]
	case len(h.held) > 0:
		t, h.held = h.held[0], h.held[1:]
	case h.urgent.Len() > 0:
		t = h.urgent.pop()
	default:
		t = h.links.pop()
	}
	return t
}

// hosts gives out a job's tasks host by host in turn.
type hosts struct {
	frontier *frontier
	byName   map[string]*host
	ready    []*host
	// forgetAt is the number of hosts at which the idle ones are next forgotten.
	forgetAt int
	// withLinks is nil unless links must wait. It holds the hosts that have nothing else.
	withLinks map[*host]bool
}

func (hs *hosts) of(u weburl.URL) *host {
	name := u.Host()
	h := hs.byName[name]
	if h == nil {
		h = &host{urgent: hs.frontier.queue(), links: hs.frontier.queue(), allowance: 1}
		h.http.host, h.https.host = h, h
		hs.byName[name] = h
	}
	return h
}

func (hs *hosts) push(t *task) {
	h := hs.of(t.url)
	if t.role == roleLink && t.redirects == 0 || t.is(guessed) {
		h.links.push(t)
	} else {
		h.urgent.push(t)
	}
	hs.list(h)
}

// hold puts tasks before all that their hosts have queued.
func (hs *hosts) hold(tasks ...*task) {
	for _, t := range tasks {
		h := hs.of(t.url)
		if t.role == roleRobots {
			h.errands = append(h.errands, t)
		} else {
			h.held = append(h.held, t)
		}
		hs.list(h)
	}
}

// pop returns a task whose host can take one more, or nil.
func (hs *hosts) pop() (*task, *host) {
	for len(hs.ready) > 0 {
		h := hs.ready[0]
		hs.ready, h.listed = hs.ready[1:], false
		if hs.withLinks != nil && len(h.errands)+len(h.held) == 0 && h.urgent.Len() == 0 {
			hs.withLinks[h] = true
		} else if h.isReady() {
			t := h.pop()
			hs.list(h)
			return t, h
		}
	}
	return nil, nil
}

func (hs *hosts) holdLinks(hold bool) {
	if !hold {
		for h := range hs.withLinks {
			hs.list(h)
		}
		hs.withLinks = nil
	} else if hs.withLinks == nil {
		hs.withLinks = map[*host]bool{}
	}
}

func (hs *hosts) list(h *host) {
	if !h.listed && h.isReady() {
		h.listed = true
		hs.ready = append(hs.ready, h)
	}
}

// forget bounds the memory of a job that meets ever more hosts. It costs a
// forgotten host one more request for robots.txt.
func (hs *hosts) forget() {
	if len(hs.byName) > max(hs.forgetAt, idleHosts) {
		maps.DeleteFunc(hs.byName, func(_ string, h *host) bool { return h.isIdle() })
		hs.forgetAt = len(hs.byName) + idleHosts
	}
}
