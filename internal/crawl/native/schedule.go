package native

import (
	"context"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/robots"
	"github.com/waadmin/waadmin/internal/weburl"
)

// schedule decides what is fetched next. It does no input or output.
type schedule struct {
	clock   clockwork.Clock
	obey    bool
	hosts   *hosts
	servers map[string]*server
	// underWay holds the addresses being fetched, each with the tasks of other
	// seeds that wait for it.
	underWay   map[weburl.URL][]*task
	recent     recent
	unfinished int
}

func newSchedule(
	ctx context.Context, clock clockwork.Clock, settings crawl.Settings, seeds []*seed,
) *schedule {
	s := &schedule{
		clock:    clock,
		obey:     settings.Robots == crawl.Obey,
		hosts:    newHosts(ctx, clock, settings.Delay),
		servers:  map[string]*server{},
		underWay: map[weburl.URL][]*task{},
	}
	for _, seed := range seeds {
		if !seed.isFinished() {
			s.unfinished++
			s.takeFresh(seed)
		}
	}
	return s
}

// next returns a task to fetch, or one whose outcome is known without a
// fetch, or nil if all must wait.
func (s *schedule) next() (*task, *outcome) {
	for t := s.hosts.pop(); t != nil; t = s.hosts.pop() {
		if t.Role == roleRobots {
			s.hosts.of(t.URL).flights++
			return t, nil
		}
		if t.seed.isFinished() || s.holdBack(t) {
			continue
		}
		if known := s.foresee(t); known != nil {
			return t, known
		}
		s.hosts.of(t.URL).flights++
		t.seed.flights++
		s.underWay[t.URL] = nil
		return t, nil
	}
	return nil, nil
}

// holdBack puts a task with whatever it has to wait for, if anything.
func (s *schedule) holdBack(t *task) bool {
	server, now := s.serverOf(t.URL), s.clock.Now()
	waiting, underWay := s.underWay[t.URL]
	switch {
	case !t.seed.hasBudget():
		t.seed.parked = append(t.seed.parked, t)
	case underWay:
		s.underWay[t.URL] = append(waiting, t)
	case s.obey && !now.Before(server.rulesUntil) && !now.Before(server.closedUntil):
		if len(server.waiting) == 0 {
			file, _ := t.URL.Resolve(robots.Path) // A plain path always resolves.
			s.hosts.push(&task{URL: file, Role: roleRobots, seed: t.seed, robotsFor: server})
		}
		server.waiting = append(server.waiting, t)
	default:
		return false
	}
	return true
}

func (s *schedule) foresee(t *task) *outcome {
	server := s.serverOf(t.URL)
	switch known := s.recent.get(t.URL); {
	case known != nil:
		return known
	case s.clock.Now().Before(server.closedUntil):
		return server.closed
	case !server.rules.Allows(t.URL.RequestURI()):
		return &outcome{cause: crawl.CauseRobots, detail: "robots.txt forbids it"}
	}
	return nil
}

// land ends a fetch, and reports whether the task is queued for another try.
func (s *schedule) land(t *task, o *outcome) (retried bool) {
	server := s.serverOf(t.URL)
	if t.Role != roleRobots {
		t.seed.flights--
		s.hosts.push(s.underWay[t.URL]...)
		delete(s.underWay, t.URL)
	}
	if t.attempts++; t.attempts < o.attempts {
		s.hosts.release(server.host, server.backoff(t.attempts))
		s.hosts.push(t)
		return true
	}
	server.note(o, s.clock.Now())
	if t.Role != roleRobots && o.isReply() && s.unfinished > 1 {
		s.recent.put(t.URL, *o)
	}
	s.hosts.release(server.host, max(server.host.delay, o.rules.Delay))
	return false
}

// settle takes in the last word on a task.
func (s *schedule) settle(t *task, o *outcome) {
	switch server := t.robotsFor; {
	case server == nil:
		t.seed.settle(t, o)
		s.takeFresh(t.seed)
		if t.seed.isFinished() {
			s.unfinished--
		}
	case !o.location.IsZero() && t.Redirects < robots.MaxRedirects:
		s.hosts.push(&task{
			URL: o.location, Role: roleRobots, Via: t.URL.String(), Redirects: t.Redirects + 1,
			seed: t.seed, robotsFor: server,
		})
	default:
		server.learn(t, o, s.clock.Now())
		s.hosts.push(server.waiting...)
		server.waiting = nil
	}
}

func (s *schedule) takeFresh(seed *seed) {
	s.hosts.push(seed.fresh...)
	seed.fresh = nil
}

func (s *schedule) serverOf(u weburl.URL) *server {
	origin := u.Origin()
	if s.servers[origin] == nil {
		s.servers[origin] = &server{host: s.hosts.of(u)}
	}
	return s.servers[origin]
}
