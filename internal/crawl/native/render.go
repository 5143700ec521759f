package native

import (
	"cmp"
	"context"
	"errors"
	"html"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/crawl/shell"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// renderer shows a job's pages in a browser. A page is first fetched as any document is. Its
// flight then goes up again with the reply, and lands for good with what the browser saw.
type renderer struct {
	*fetcher
	job     crawl.Job
	browser *browser.Browser
	tabs    *semaphore.Weighted
	samples samples
	// loads carries the requests of pages to the job's goroutine.
	loads chan *task
	// attend is the person at a recording, if there is one.
	attend  Attend
	session atomic.Pointer[browser.Session]
}

// page is a flight's time in the browser.
type page struct {
	reply   browser.Reply
	url     weburl.URL
	fetched time.Time
	// sample names the page's scripts if it is not known to need them.
	sample string
	// ended says that the browser is done with it, and shown that it did show it.
	ended, shown bool
	fault        error
	// secrets are a recording's. They become its seed's with the first password.
	secrets *scrub.Secrets
	// asked says that it asked its own site for data.
	asked atomic.Bool
	// reloaded is when it was last fetched again, as after a consent. That capture is the page's.
	reloaded atomic.Pointer[time.Time]

	// links are those of what the page has loaded. Only the job's goroutine has these two.
	links  []link
	landed bool
}

func (c *Crawler) newRenderer(job crawl.Job, w *fetcher) *renderer {
	if engine := job.Settings.Engine; engine != crawl.Hand && !engine.RunsScripts() {
		return nil
	}
	return &renderer{
		fetcher: w, job: job, browser: c.newBrowser(w.client.UserAgent), loads: make(chan *task),
		tabs: semaphore.NewWeighted(int64(job.Settings.Filled().Tabs)),
	}
}

// consider gives a flight a page, if its reply is for the browser.
func (r *renderer) consider(f *flight, reply *wire.Reply) (err error) {
	if r == nil || f.role > roleLink || f.load != nil || reply.Status != http.StatusOK ||
		reply.Truncated != "" || !f.outcome.isHTML() {
		return nil
	}
	p := &page{url: f.url, fetched: f.outcome.at}
	if r.settings.Engine == crawl.Mixed && !browser.IsFor(r.job.Behaviours, f.url) {
		verdict := shell.Judge(reply.Content(maxContent))
		if !verdict.Needs {
			p.sample = sampleOf(f.url, verdict.Scripts)
			if verdict.Scripts == "" || r.samples.isIdle(p.sample) {
				return nil
			}
		}
	}
	f.page = p
	p.reply, err = browser.ReplyOf(reply, r.client.SpoolDir)
	return err
}

// show takes a flight through the browser, and sends it to done.
func (r *renderer) show(ctx context.Context, f *flight) {
	defer func() { r.done <- f }()
	p := f.page
	p.ended = true
	if r.settings.Engine == crawl.Hand {
		p.fault = r.record(ctx, f)
		return
	}
	wanted, tell := r.samples.ask(ctx, p.sample)
	if !wanted {
		return
	}
	sight, err := r.visit(ctx, f)
	p.shown, p.fault = true, err
	tell(r.take(f, sight) || p.asked.Load() || err != nil)
	if errors.Is(err, browser.ErrStart) {
		f.err = err
	}
}

func (r *renderer) visit(ctx context.Context, f *flight) (crawl.Sight, error) {
	if err := r.tabs.Acquire(ctx, 1); err != nil {
		return crawl.Sight{}, err
	}
	defer r.tabs.Release(1)
	p := r.pageOf(f)
	p.First = &f.page.reply
	sight, err := r.browser.Visit(ctx, p)
	f.seed.secrets.Load().LearnState(sight.State)
	f.seed.cookies.adopt(p.State, sight.State)
	return sight, err
}

func (r *renderer) pageOf(f *flight) browser.Page {
	return browser.Page{
		URL: f.url, Group: f.seed.index, State: f.seed.cookies.state(),
		Browsing: r.settings.Browsing, Behaviours: r.job.Behaviours,
		Fetch: func(ctx context.Context, request browser.Request) (browser.Reply, error) {
			return r.ask(ctx, f, request)
		},
	}
}

// take adds what the browser saw to the flight, and reports whether it saw new links to the site.
func (r *renderer) take(f *flight, sight crawl.Sight) (gained bool) {
	o, known := f.outcome, map[weburl.URL]bool{f.url: true}
	o.at = *cmp.Or(f.page.reloaded.Load(), &o.at)
	for _, l := range o.links {
		known[l.url] = true
	}
	for _, l := range sight.Links {
		gained = gained || !known[l.URL] && l.URL.Site() == f.url.Site()
		o.links = append(o.links, r.linkOf(l))
	}
	if sight.Text != "" { // The HTML of all an app's pages is the same.
		o.text = traps.Fingerprint([]byte(html.EscapeString(sight.Text)))
	}
	o.remark = crawl.Notes(remarkOnPage(sight, f.page.fault), o.remark)
	encoder := <-r.encoders
	defer func() { r.encoders <- encoder }()
	f.err = r.write(f, encoder, func(w io.Writer) (err error) {
		address := f.url.String()
		if sight.Before != nil {
			err = encoder.WriteResource(w, warc.ViewPrefix+address, o.at, "image/jpeg", sight.Before)
		}
		if sight.Text != "" && err == nil {
			const plain = "text/plain; charset=utf-8"
			err = encoder.WriteResource(w, warc.TextPrefix+address, o.at, plain, []byte(sight.Text))
		}
		return err
	})
	return gained
}

func remarkOnPage(sight crawl.Sight, fault error) string {
	if fault != nil {
		return "browser: " + crawl.Printable(fault.Error())
	}
	var names []string
	for _, deed := range sight.Deeds {
		name := crawl.Printable(deed.Behaviour)
		if deed.Did == "timeout" || deed.Did == "failed" {
			name += " (" + deed.Did + ")"
		}
		names = append(names, name)
	}
	return strings.TrimSuffix(crawl.ShownNote+": "+strings.Join(slices.Compact(names), ", "), ": ")
}
