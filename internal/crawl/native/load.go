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
