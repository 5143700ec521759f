package native

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (c *Crawler) newBrowser(userAgent string) *browser.Browser {
	return browser.New(browser.Config{
		Program: c.config.Chromium, UserAgent: userAgent, Unconfined: c.unconfined,
	})
}

func (c *Crawler) unconfined() {
	if !c.withoutSandbox.Swap(true) {
		c.config.Log.Warn("Chromium runs without its sandbox, since this system allows none")
	}
}

// aside gives a browser and a page of which nothing is stored. End closes them.
func (c *Crawler) aside(
	u weburl.URL, job crawl.Job,
) (b *browser.Browser, p browser.Page, end func()) {
	client := c.newClient(job, os.TempDir())
	p = browser.Page{URL: u, Browsing: job.Settings.Browsing, Behaviours: job.Behaviours, After: true}
	if job.Profile != nil {
		p.State, client.Strict = job.Profile.State, func(weburl.URL) bool { return true }
	}
	excluded, _ := crawl.ParseRules(job.Settings.Excluded()) // They were checked when saved.
	direct := browser.Direct(client, crawl.DefaultSettings().MaxFileBytes)
	p.Fetch = func(ctx context.Context, r browser.Request) (browser.Reply, error) {
		if excluded.Match(r.URL) != "" {
			return browser.Reply{}, errRefused
		}
		return direct(ctx, r)
	}
	b = c.newBrowser(client.UserAgent)
	return b, p, func() {
		b.Close()
		client.Close()
	}
}

// View implements crawl.Viewer.
func (c *Crawler) View(ctx context.Context, u weburl.URL, job crawl.Job) (crawl.Sight, error) {
	b, p, end := c.aside(u, job)
	defer end()
	// The browser knows only that a request failed, and not why.
	var first atomic.Pointer[error]
	fetch := p.Fetch
	p.Fetch = func(ctx context.Context, r browser.Request) (browser.Reply, error) {
		reply, err := fetch(ctx, r)
		if r.Document && err != nil {
			first.CompareAndSwap(nil, new(errors.New(faultOf(err, time.Time{}).detail)))
		}
		return reply, err
	}
	sight, err := b.Visit(ctx, p)
	if cause := first.Load(); err != nil && cause != nil {
		err = *cause
	}
	return sight, err
}

// Attend lets a person work a browser that starts at an address, and stores nothing.
func (c *Crawler) Attend(ctx context.Context, u weburl.URL, job crawl.Job, by Attend) error {
	b, p, end := c.aside(u, job)
	defer end()
	session, err := b.Open(ctx, p)
	if err != nil {
		return err
	}
	defer session.Close()
	by(ctx, session)
	return nil
}
