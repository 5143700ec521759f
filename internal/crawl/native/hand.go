package native

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
)

// Attend is a person at a remote browser. It returns when they have finished.
type Attend func(context.Context, *browser.Session)

// Record is Run for a job of the engine crawl.Hand: it archives what a person's browser loads.
// Run itself only brings such a job to its end.
func (c *Crawler) Record(ctx context.Context, job crawl.Job, sink crawl.Sink, by Attend) error {
	return c.runWith(ctx, job, sink, by)
}

func (r *renderer) record(ctx context.Context, f *flight) error {
	if r.attend == nil {
		return nil
	}
	// What is stored before the password may become a secret by it.
	secrets := cmp.Or(f.seed.secrets.Load(), scrub.Of(crawl.State{}))
	p := r.pageOf(f)
	f.page.secrets, p.Stored = secrets, secrets.LearnState
	session, err := r.browser.Open(ctx, p)
	if err != nil {
		return err
	}
	defer session.Close()
	r.session.Store(session)
	r.attend(ctx, session)
	r.learnCookies(secrets)
	return nil
}

// learnCookies adds those that scripts have set, and no request has carried yet.
func (r *renderer) learnCookies(secrets *scrub.Secrets) {
	if session := r.session.Load(); session != nil {
		cookies, _ := session.Cookies() // A browser that has gone must not cost the recording.
		secrets.LearnState(crawl.State{Cookies: cookies})
	}
}

// noteRecorded makes the first page of a recording its result's own.
func (s *seed) noteRecorded(t *task, o *outcome) {
	if !t.load.Document || !o.isReply() {
		return
	}
	if t.url == s.Result.Seed && s.Result.CapturedAt.IsZero() {
		s.Result.CapturedAt = o.at
	}
	if s.Result.Landing.IsZero() && o.location.IsZero() {
		s.Result.Landing, s.Result.Address = s.storedAs(t.url), o.ip.String()
	}
}

func (r *run) endRecording(f *flight) error {
	s := f.seed
	if s.Result.Documents == 0 && len(s.Result.Failures) > 0 {
		s.judge(s.Result.Failures[0].Cause.Stop(), "")
	}
	r.schedule.change(s, func() {
		s.close(f.task)
		s.advance()
	})
	return f.page.fault
}
