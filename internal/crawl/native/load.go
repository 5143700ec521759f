package native

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/weburl"
)

var errRefused = errors.New("the crawl's rules or limits refuse it")

// load is a page's request. It is a task like any embed, but it lives in memory, is tried once,
// and does not wait for its host's delay, since no page works that gets a file a second.
type load struct {
	browser.Request
	ctx  context.Context
	page *page
	// listed says that the journal has it, so that it is fetched even if its page has ended.
	listed bool
	reply  browser.Reply
	// answered gets nil when there is a reply.
	answered chan error
}

// ask is a page's browser.Fetch.
func (r *renderer) ask(
	ctx context.Context, f *flight, request browser.Request,
) (browser.Reply, error) {
	t := f.next(request.URL, roleEmbed, stepEmbed)
	t.load = &load{Request: request, ctx: ctx, page: f.page, answered: make(chan error, 1)}
	t.attempts, t.depth, t.via = math.MaxInt8, 1, cmp.Or(request.Page, t.via)
	if request.URL.RequestURI() == "/favicon.ico" {
		t.marks |= guessed // The browser asks every site for it.
	}
	if request.Method != http.MethodGet {
		sum := sha256.Sum256(append([]byte(request.Method), request.Body...))
		t.key ^= binary.BigEndian.Uint64(sum[:])
	}
	for _, password := range request.Passwords {
		f.seed.secrets.CompareAndSwap(nil, f.page.secrets)
		f.seed.secrets.Load().Add(password)
	}
	if t.load.isReload() {
		// The index tells captures apart by the second.
		select {
		case <-time.After(time.Until(f.page.fetched.Truncate(time.Second).Add(time.Second))):
		case <-ctx.Done():
		}
	}
	select {
	case r.loads <- t:
	case <-ctx.Done():
	}
	select {
	case err := <-t.load.answered:
		return t.load.reply, err
	case <-ctx.Done():
		return browser.Reply{}, ctx.Err()
	}
}

func (l *load) isReload() bool {
	return l.Document && l.URL == l.page.url && l.Method == http.MethodGet
}

// isKept leaves out the methods under which no replay tool files a reply.
func (l *load) isKept() bool {
	return !l.Withheld &&
		slices.Contains([]string{http.MethodGet, http.MethodPost, http.MethodPut}, l.Method)
}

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
	return r.batch.log(f.task, o, strings.Trim(methodNote(f.load.Method)+"; "+why, "; "))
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
	return r.batch.log(t, o, strings.Trim(methodNote(l.Method)+"; "+o.remark, "; "))
}

func methodNote(method string) string {
	if method == http.MethodGet {
		return ""
	}
	return method
}

// pass gives the browser its copy of a reply.
func (l *load) pass(f *flight, reply *wire.Reply, spoolDir string) (err error) {
	isData := l.Method != http.MethodGet || f.outcome.isHTML() && !l.Document ||
		strings.HasSuffix(f.outcome.mediaType, "json")
	if from, _ := weburl.Parse(f.via); isData && from.Site() == f.url.Site() {
		l.page.asked.Store(true)
	}
	if l.isReload() && reply.Status == http.StatusOK {
		l.page.reloaded.Store(&f.outcome.at)
	}
	l.reply, err = browser.ReplyOf(reply, spoolDir)
	return err
}
