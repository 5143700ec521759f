package native

import (
	"net/http"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/weburl"
)

// schedule decides what is fetched next. When is for the gates to say.
type schedule struct {
	clock    clockwork.Clock
	frontier *frontier
	hosts    hosts
	// underWay holds the addresses being fetched, each with the tasks of other
	// seeds that wait for it.
	underWay   map[weburl.URL][]*task
	recent     recent
	unfinished int
	// shares says that a reply to one seed is as good for another.
	shares bool

	// showing counts the pages with the browser.
	showing, maxShowing int
	// loads have got the rules that they waited for.
	loads []*task
}

func newSchedule(clock clockwork.Clock, f *frontier, job crawl.Job) *schedule {
	return &schedule{
		clock: clock, frontier: f, underWay: map[weburl.URL][]*task{},
		hosts:      hosts{frontier: f, byName: map[string]*host{}},
		shares:     job.Profile == nil && job.Settings.Engine == crawl.Native,
		maxShowing: maxShowing(job.Settings),
	}
}

// next returns a task to fetch, or one whose outcome is known without a
// fetch, or nil if all must wait.
func (s *schedule) next() (*task, *outcome) {
	for t, h := s.hosts.pop(); t != nil; t, h = s.hosts.pop() {
		switch {
		case t.role == roleRobots:
			return t, nil
		case t.seed.isFinished():
		case t.is(candidate):
			return t, nil
		case !s.holdBack(t, h.server(t.url)):
			return t, s.foresee(t, h.server(t.url))
		}
	}
	return nil, nil
}

// holdBack puts a task with whatever it has to wait for, if anything.
func (s *schedule) holdBack(t *task, server *server) bool {
	waiting, underWay := s.underWay[t.url]
	switch {
	case !t.seed.hasBudget():
		t.seed.parked.push(t)
	case underWay:
		s.underWay[t.url] = append(waiting, t)
	case t.obeys() && server.needsRules(s.clock.Now()):
		s.hosts.hold(t)
		s.stall(t, server)
	default:
		return false
	}
	return true
}

// stall holds up a host until the rules of one of its servers have come.
func (s *schedule) stall(t *task, server *server) {
	file, _ := t.url.Resolve(robots.Path) // A plain path always resolves.
	server.host.stalls++
	s.askForRules(&task{
		seed: t.seed, url: file, role: roleRobots, path: t.path + stepRobots, robotsFor: server,
	})
}

func (t *task) obeys() bool { return t.seed.settings.Robots == crawl.Obey }

func (s *schedule) foresee(t *task, server *server) *outcome {
	refusal, known := s.refusal(t, server), s.recent.get(t.url)
	// Only a reply that was fetched as a seed has a digest.
	if known != nil && !t.is(again) && (t.role != roleSeed || known.digest != "") &&
		(refusal == nil || refusal.wholeServer) {
		return known
	}
	return refusal
}

func (s *schedule) refusal(t *task, server *server) *outcome {
	switch {
	case t.obeys() && !server.rules.Allows(t.url.RequestURI()):
		return &outcome{cause: crawl.CauseRobots, detail: crawl.RobotsNote}
	case server.isClosedTo(t, s.clock.Now()):
		return server.closed
	}
	return nil
}

// settle takes in the last word on a task.
func (s *schedule) settle(t *task, o *outcome) {
	switch {
	case t.role != roleRobots:
		sitemaps := s.hosts.of(t.url).server(t.url).rules.Sitemaps
		s.change(t.seed, func() { t.seed.settle(t, o, sitemaps) })
	case !o.location.IsZero() && t.redirects < robots.MaxRedirects:
		next := t.next(o.location, roleRobots, stepRedirect)
		next.redirects, next.robotsFor = t.redirects+1, t.robotsFor
		s.askForRules(next)
	default:
		s.learn(t, o)
	}
}

func (s *schedule) askForRules(t *task) {
	// A rule such as *.txt must not turn off a site's robots.txt.
	if t.redirects > 0 && t.seed.policy.excludes(t.url) {
		s.learn(t, &outcome{status: http.StatusNotFound})
	} else {
		s.hosts.hold(t)
	}
}

func (s *schedule) learn(t *task, o *outcome) {
	server := t.robotsFor
	server.learn(t, o, s.clock.Now())
	server.host.stalls--
	s.loads, server.host.loads = append(s.loads, server.host.loads...), nil
	s.hosts.list(server.host)
}

// pass charges the seeds for time that has gone by.
func (s *schedule) pass(elapsed time.Duration) {
	for _, seed := range s.frontier.seeds {
		if !seed.isFinished() {
			seed.Elapsed += elapsed
			s.change(seed, seed.advance)
		}
	}
	s.hosts.forget()
}

// change alters a seed that is not finished, and takes in what follows from that.
func (s *schedule) change(seed *seed, alter func()) {
	alter()
	s.takeFresh()
	if seed.isFinished() {
		s.unfinished--
	}
}

func (s *schedule) takeFresh() {
	for _, t := range s.frontier.fresh {
		if !t.seed.isFinished() {
			s.hosts.push(t)
		}
	}
	s.frontier.fresh = nil
}
