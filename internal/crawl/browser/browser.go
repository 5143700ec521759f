// Package browser shows pages in Chromium, and has its caller make every request.
//
// Each page has a context of its own, whose proxy is a gateway in this process. So all that
// a page loads is seen, from frames and workers too, and a page that hangs is thrown away whole.
package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Request is what a page asks for.
type Request struct {
	Method string
	URL    weburl.URL
	Header http.Header
	Body   []byte
	// Document is for a window or a frame, and Media for a request that named a range.
	Document, Media bool
	// Page is the address that a session shows, or empty.
	Page string
	// Passwords are those that a person has typed. Withheld says that the body may hold one.
	Passwords []string
	Withheld  bool
}

// Reply is the whole answer. Its body is encoded as its header says.
type Reply struct {
	Status int
	Header http.Header
	Body   *io.SectionReader
}

// Fetch answers a page's request. Its context ends with the page.
type Fetch func(context.Context, Request) (Reply, error)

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

// ReplyOf copies a reply. Many pages may read the copy, so it is left to the collector.
func ReplyOf(r *wire.Reply, spoolDir string) (Reply, error) {
	body := spool.New(spoolDir)
	_, _ = io.Copy(body, r.Body()) // What came before a fault still counts.
	return Reply{Status: r.Status, Header: r.Header, Body: body.Reader()}, body.Err()
}

// Direct fetches for a page of which nothing is stored.
func Direct(client *wire.Client, maxBytes int64) Fetch {
	return func(ctx context.Context, r Request) (Reply, error) {
		reply, err := client.Get(ctx, r.Wire(maxBytes))
		if err != nil {
			return Reply{}, err
		}
		defer reply.Discard()
		return ReplyOf(reply, client.SpoolDir)
	}
}

// Wire is the request as it is sent on.
func (r Request) Wire(maxBytes int64) wire.Request {
	return wire.Request{
		URL: r.URL, Method: r.Method, Header: r.Header, Body: r.Body, MaxBytes: maxBytes,
	}
}
