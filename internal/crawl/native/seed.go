package native

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

// seed is the crawl of one seed.
type seed struct {
	progress
	backlog
	index    int
	settings crawl.Settings
	policy   *policy
	frontier *frontier
	watch    *traps.Watch
	cookies  *cookies
	flights  int64
	// showing counts its pages with the browser. No limit ends the seed under them.
	showing int
	// secrets are nil unless it is crawled with a profile, or a person has typed a password.
	secrets atomic.Pointer[scrub.Secrets]
	// refused holds the addresses whose refusal is in the log. It is nil if no more are wanted.
	refused map[uint64]bool
	// mapped is the origin whose sitemaps were last asked for.
	mapped string

	// live ends with the seed, and so ends its fetches.
	live context.Context
	end  context.CancelFunc
}

// progress is what a checkpoint holds of a seed.
type progress struct {
	Result crawl.Result `json:"result"`
	Scope  weburl.Scope `json:"scope"`
	Hops   int          `json:"hops,omitempty"`
	// Home is the origin at which the seed's redirects ended.
	Home string `json:"home,omitempty"`
	// Verdict is the reason to stop, where it is known before the end.
	Verdict crawl.Stop    `json:"verdict,omitempty"`
	Elapsed time.Duration `json:"elapsed,omitempty"`
	// Closed counts the tasks that are dealt with.
	Closed int64 `json:"closed,omitempty"`
	// Overflowed means that an address was dropped for want of room.
	Overflowed bool `json:"overflowed,omitempty"`
}

func (f *frontier) plant(ctx context.Context, job crawl.Job, policy *policy) {
	for i, scope := range job.Seeds {
		s := &seed{
			progress: progress{Result: crawl.Result{Seed: scope.URL}, Scope: scope.Around()},
			backlog:  backlog{due: f.queue(), ahead: f.queue(), parked: f.queue()},
			index:    i, settings: job.Settings.For(scope.URL), policy: policy, frontier: f,
			watch: traps.New(),
		}
		if job.LogRefusals {
			s.refused = map[uint64]bool{}
		}
		s.equip(job.Profile)
		s.live, s.end = context.WithCancel(ctx)
		f.seeds = append(f.seeds, s)
	}
}

func (s *seed) isFinished() bool { return s.Result.Stop != "" }

// hasBudget reports whether one more fetch cannot pass a limit.
func (s *seed) hasBudget() bool { return s.hasRoomForDocument() && s.limitReached() == "" }

func (s *seed) hasRoomForDocument() bool {
	return s.Result.Documents+s.flights < s.settings.MaxDocuments
}

// settle takes in the last word on one of the seed's tasks.
func (s *seed) settle(t *task, o *outcome, sitemaps []string) {
	s.close(t)
	s.count(t, o)
	if t.role == roleSeed {
		s.arrive(t, o)
	} else if o.wholeServer && t.url.Origin() == s.Home && !t.is(probe) {
		s.judge(o.cause.Stop(), o.detail)
	}
	if o.text != 0 {
		s.watch.Saw(t.url, o.text)
	}
	s.follow(t, o)
	s.seekSitemaps(t, o, sitemaps)
	s.advance()
}

// advance moves on to the next tasks, or to the end, if the time has come.
func (s *seed) advance() {
	s.release()
	if s.open == 0 {
		s.finish(cmp.Or(s.Verdict, s.leftOver()))
	} else if limit := s.limitReached(); limit != "" && s.showing == 0 {
		s.finish(cmp.Or(s.Verdict, limit))
	} else if s.parked.Len() > 0 && s.hasBudget() {
		if t := s.parked.pop(); t != nil {
			s.frontier.fresh = append(s.frontier.fresh, t)
		}
	}
}

func (s *seed) limitReached() crawl.Stop {
	switch limits := s.settings; {
	case s.Result.Documents >= limits.MaxDocuments:
		return crawl.DocumentLimit
	case limits.MaxBytes > 0 && s.Result.Bytes >= limits.MaxBytes:
		return crawl.ByteLimit
	// However long a seed waits for its turn, it gets its first page.
	case limits.MaxTime > 0 && s.Elapsed >= limits.MaxTime && s.Home != "":
		return crawl.TimeLimit
	}
	return ""
}

// leftOver is the reason to stop when nothing is open.
func (s *seed) leftOver() crawl.Stop {
	switch {
	case s.waiting > 0 && len(s.settings.Patch) == 0:
		return crawl.HopLimit
	case s.Overflowed:
		return crawl.DocumentLimit
	}
	return crawl.Finished
}

func (s *seed) finish(stop crawl.Stop) {
	s.Result.Stop, s.watch, s.refused = stop, nil, nil
	s.due.Clear()
	s.ahead.Clear()
	s.parked.Clear()
	s.end()
}

// snapshot is the result so far. Only that of a finished seed, which changes
// no more, shares memory with the seed.
func (s *seed) snapshot() crawl.Result {
	result := s.Result
	if !s.isFinished() {
		result = result.Clone()
		result.Queued = s.queued()
	}
	return result
}
