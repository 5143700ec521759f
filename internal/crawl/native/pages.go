package native

import "github.com/waadmin/waadmin/internal/crawl"

// waitingInMixed is how many pages may wait for a tab while the rest of the crawl goes on.
const waitingInMixed = 64

// maxShowing is how many pages may be in the browser, or waiting for it.
func maxShowing(s crawl.Settings) int {
	if s.Engine == crawl.Mixed {
		return s.Filled().Tabs + waitingInMixed
	}
	return s.Filled().Tabs
}

// show sends a page to the browser. It keeps its place under the document limit.
func (r *run) show(f *flight) {
	r.flights++
	f.seed.flights++
	f.seed.showing++
	r.schedule.countShowing(1)
	go r.renderer.show(f.seed.live, f)
}

// landPage takes in a page that is back from the browser.
func (r *run) landPage(f *flight) error {
	s, p := f.seed, f.page
	s.flights--
	s.showing--
	r.schedule.countShowing(-1)
	p.landed = true
	switch {
	case f.err != nil:
		return f.err
	case f.outcome == nil:
		return r.endRecording(f)
	}
	if err := r.store(f); err != nil {
		return err
	}
	if p.fault != nil && s.live.Err() != nil {
		// It stays open, to be shown after the stop. If that is a cancel, this capture is all.
		if f.role == roleSeed && f.redirects == 0 {
			s.Result.CapturedAt = f.outcome.at
		}
		return r.batch.log(f.task, f.outcome, "to be shown again")
	}
	if p.fault != nil {
		s.fail(f.task, crawl.CauseBrowser, 0)
	} else if p.shown {
		s.Result.Shown++
	}
	f.outcome.links = append(f.outcome.links, p.links...)
	return r.settle(f.task, f.outcome)
}

// countShowing has links wait while the browser has enough to do.
func (s *schedule) countShowing(change int) {
	s.showing += change
	s.hosts.holdLinks(s.showing >= s.maxShowing)
}
