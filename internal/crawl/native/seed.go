package native

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// seed is the crawl of one seed. It finishes each hop before it starts the
// next, so the hop limit does not depend on which reply came first.
type seed struct {
	progress
	settings crawl.Settings
	frontier *frontier

	// fresh holds the open tasks that the schedule has yet to take.
	fresh []*task
	// parked holds the tasks for which the document limit may leave no room.
	parked []*task
	// inScope counts the open tasks that the next hop waits for.
	inScope int
	flights int64
}

// progress is what a checkpoint holds of a seed, beside its frontier.
type progress struct {
	Result crawl.Result `json:"result"`
	Scope  weburl.Scope `json:"scope"`
	Hops   int          `json:"hops,omitempty"`
	// Home is the origin at which the seed's redirects ended.
	Home string `json:"home,omitempty"`
	// Verdict is the reason to stop, where it is known before the end.
	Verdict crawl.Stop `json:"verdict,omitempty"`
}

func newSeed(scope weburl.Scope, settings crawl.Settings) *seed {
	return &seed{
		progress: progress{Result: crawl.Result{Seed: scope.URL}, Scope: scope.Around()},
		settings: settings,
		frontier: newFrontier(settings.MaxDocuments),
	}
}

func (s *seed) isFinished() bool { return s.Result.Stop != "" }

// hasBudget reports whether one more fetch cannot pass the document limit.
func (s *seed) hasBudget() bool { return s.Result.Documents+s.flights < s.settings.MaxDocuments }

func (s *seed) open(t *task) {
	if !s.frontier.add(t) {
		return
	}
	t.seed, t.inScope = s, s.Scope.Covers(t.URL)
	if t.inScope {
		s.inScope++
	}
	s.fresh = append(s.fresh, t)
}

// settle takes in the last word on one of the seed's tasks.
func (s *seed) settle(t *task, o *outcome) {
	s.frontier.close(t)
	if t.inScope {
		s.inScope--
	}
	s.count(t, o)
	if t.Role == roleSeed {
		s.arrive(t, o)
	} else if o.wholeServer && t.URL.Origin() == s.Home {
		s.judge(stopFor(o.cause), o.detail)
	}
	s.follow(t, o)
	s.advance()
}

func (s *seed) count(t *task, o *outcome) {
	if !o.isReply() {
		s.fail(t.URL.String(), o.cause, 0)
		return
	}
	s.Result.Documents++
	s.Result.Bytes += o.bytes
	if s.Result.Statuses == nil {
		s.Result.Statuses = map[int]int64{}
	}
	s.Result.Statuses[o.status]++
	switch {
	case o.status >= http.StatusBadRequest, !o.location.IsZero() && t.Redirects >= maxRedirects:
		s.fail(t.URL.String(), crawl.CauseStatus, o.status)
	case o.truncated != "":
		s.fail(t.URL.String(), crawl.CauseTruncated, o.status)
	}
}

func (s *seed) fail(url string, cause crawl.Cause, status int) {
	s.Result.Failed++
	if len(s.Result.Failures) < crawl.MaxFailures {
		failure := crawl.Failure{URL: url, Cause: cause, Status: status}
		s.Result.Failures = append(s.Result.Failures, failure)
	}
}

// advance moves on to the next hop, or to the end, if the time has come.
func (s *seed) advance() {
	if s.inScope == 0 && s.mayHop() {
		s.Hops++
		for _, t := range s.frontier.takeAhead() {
			s.open(t)
		}
	}
	switch {
	case len(s.frontier.open) == 0 || s.Result.Documents >= s.settings.MaxDocuments:
		s.Result.Stop = cmp.Or(s.Verdict, s.limitReached())
		s.frontier, s.fresh, s.parked = nil, nil, nil
	case len(s.parked) > 0 && s.hasBudget():
		s.fresh, s.parked = append(s.fresh, s.parked[0]), s.parked[1:]
	}
}

func (s *seed) mayHop() bool { return len(s.frontier.ahead) > 0 && s.Hops < s.settings.MaxHops }

func (s *seed) limitReached() crawl.Stop {
	switch {
	case len(s.frontier.open) > 0:
		return crawl.DocumentLimit
	case len(s.frontier.ahead) > 0:
		return crawl.HopLimit
	case s.frontier.overflowed:
		return crawl.DocumentLimit
	}
	return crawl.Finished
}

// snapshot is the result so far, sharing nothing with the seed.
func (s *seed) snapshot() crawl.Result {
	result := s.Result
	result.Statuses = maps.Clone(result.Statuses)
	result.Failures = slices.Clone(result.Failures)
	if !s.isFinished() {
		result.Queued = int64(len(s.frontier.open))
		if s.mayHop() {
			result.Queued += int64(len(s.frontier.ahead))
		}
	}
	return result
}
