// Package browser shows pages in Chromium, and has its caller make every request.
//
// Each page has a context of its own, whose proxy is a gateway in this process. So all that
// a page loads is seen, from frames and workers too, and a page that hangs is thrown away whole.
package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Page is one to show.
type Page struct {
	URL   weburl.URL
	Fetch Fetch
	// First, unless nil, answers the first request for URL.
	First *Reply
	// Group is the same for pages that may share what they have loaded.
	Group int
	State crawl.State
	crawl.Browsing
	// Behaviours may be those of any site.
	Behaviours []crawl.Behaviour
	// After asks for Sight.After.
	After bool
	// Stored, unless nil, hears at once of each value that a session's pages put into storage.
	Stored func(crawl.State)
}

// Config is what browsers share.
type Config struct {
	Program, UserAgent string
	// Unconfined is called when Chromium has started without its sandbox.
	Unconfined func()
}

// Browser is a Chromium, which starts when it is first needed, and again if it dies.
type Browser struct {
	config Config
	stash  stash

	mu      sync.Mutex
	process chromium.Process
	secured *certificate
}

// New gives one that must be closed.
func New(config Config) *Browser { return &Browser{config: config} }

// Close returns when no process is left.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process.Stop != nil {
		b.process.Stop()
		b.process = chromium.Process{}
	}
}

// ErrStart marks a Chromium that does not start, which says nothing of a page.
var ErrStart = errors.New("the browser is out of order")

func (b *Browser) running() (_ context.Context, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.process; p.Ctx != nil && p.Ctx.Err() == nil {
		return p.Ctx, nil
	} else if p.Ctx != nil {
		p.Stop()
	}
	if b.secured == nil {
		if b.secured, err = newCertificate(); err != nil {
			return nil, err
		}
	}
	b.process, err = chromium.Start(context.Background(), chromium.Config{
		Program: b.config.Program, UserAgent: b.config.UserAgent,
		More: []chromedp.ExecAllocatorOption{
			chromedp.Flag("ignore-certificate-errors-spki-list", b.secured.pin),
			chromedp.Flag("autoplay-policy", "no-user-gesture-required"),
			// Behaviours reach only the frames in their page's own process.
			chromedp.Flag("disable-site-isolation-trials", true),
		},
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	if !b.process.Sandboxed {
		b.config.Unconfined()
	}
	return b.process.Ctx, nil
}

// Version starts the browser, and gives its name.
func (b *Browser) Version() (string, error) {
	ctx, err := b.running()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	version, err := chromedp.CallBrowser(ctx, cdpbrowser.GetVersion, cdp.Empty{})
	return version.Product, err
}
