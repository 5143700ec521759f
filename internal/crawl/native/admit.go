package native

import (
	"net/http"

	"github.com/waadmin/waadmin/internal/crawl"
)

// admit starts a load, refuses it, or has it wait for robots.txt.
func (r *run) admit(t *task) error {
	s, l, server := t.seed, t.load, r.schedule.hosts.of(t.url).server(t.url)
	switch {
	case s.isFinished() || l.ctx.Err() != nil:
		l.answered <- errRefused
	case s.policy.excludes(t.url):
		s.turnsAway(t)
		l.answered <- errRefused
	case !s.hasRoomForDocument():
		s.Overflowed = true
		l.answered <- errRefused
	case t.obeys() && server.needsRules(r.config.Clock.Now()):
		if server.host.loads = append(server.host.loads, t); server.host.stalls == 0 {
			r.schedule.stall(t, server)
		}
	default:
		s.open++
		if refusal := r.schedule.refusal(t, server); refusal != nil {
			l.answered <- errRefused
			return r.settleLoad(t, refusal)
		}
		r.launchLoad(t, server.host)
	}
	return nil
}

func (r *run) launchLoad(t *task, h *host) {
	s, l, ctx := t.seed, t.load, t.load.ctx
	if l.listed = l.Media && !s.hasSeen(t); l.listed {
		if !s.isQuarantined() { // The journal is not masked.
			s.frontier.journal.add(t)
		}
		s.markOpened(t)
		ctx = s.live
	}
	r.flights++
	s.flights++
	go r.fetcher.fly(ctx, &flight{task: t, addresses: h.addresses})
}

func (r *run) landLoad(f *flight) error {
	s, l := f.seed, f.load
	s.flights--
	if f.err != nil || f.outcome == nil || !f.outcome.isReply() {
		l.answered <- errRefused
	} else {
		l.answered <- nil
	}
	switch {
	case f.err != nil || s.isFinished():
		return f.err
	case f.outcome == nil && l.listed:
		return nil // It stays open in the journal.
	case f.outcome == nil || !l.isKept():
		s.open--
		r.schedule.change(s, s.advance)
		return r.logUnkept(f)
	}
	if err := r.store(f); err != nil {
		return err
	}
	if f.addresses != nil {
		r.schedule.hosts.of(f.url).addresses = f.addresses
	}
	return r.settleLoad(f.task, f.outcome)
}

// logUnkept leaves a trace of a request that has no record.
func (r *run) logUnkept(f *flight) error {
	o, why := f.outcome, "not stored, since it may hold a password"
	if o == nil {
		o, why = &outcome{cause: crawl.CauseUnreachable}, "still open when the page gave it up"
	} else if !f.load.Withheld {
		return nil
	}
	return r.batch.log(f.task, o, crawl.Notes(methodNote(f.load.Method), why))
}

func (r *run) settleLoad(t *task, o *outcome) error {
	s, l := t.seed, t.load
	if o.isHTML() && !l.Document {
		t.flip(again) // A page that a script has fetched is still to be shown.
	}
	isNew := l.listed || !s.hasSeen(t)
	if s.open--; isNew {
		s.markOpened(t)
		s.frontier.journal.close(t)
		s.count(t, o)
	}
	r.schedule.change(s, func() {
		switch {
		case s.settings.Engine == crawl.Hand:
			s.noteRecorded(t, o)
		case l.page.landed:
			s.follow(t, o)
		default:
			// Followed now, these would race with the browser's own requests for them.
			l.page.links = append(l.page.links, o.links...)
		}
		s.advance()
	})
	return r.batch.log(t, o, crawl.Notes(methodNote(l.Method), o.remark))
}

func methodNote(method string) string {
	if method == http.MethodGet {
		return ""
	}
	return method
}
