// Package visual replays pages in Chromium, and compares them with the live ones.
package visual

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Origin is the replay site's, as the browser sees it. Nothing listens there.
const Origin = "http://replay.localhost"

// Client is the address from which the replay site is asked, and which it must take for the
// reading room.
var Client = netip.MustParsePrefix("127.0.0.1/32")

// Stage is a browser that can reach the replay site alone.
type Stage struct {
	browser *browser.Browser
	site    http.Handler
}

// Open gives one that must be closed.
func Open(chromium string, site http.Handler) *Stage {
	// The engines' page warns of a missing sandbox.
	return &Stage{browser.New(browser.Config{Program: chromium, Unconfined: func() {}}), site}
}

// Close ends the browser.
func (s *Stage) Close() { s.browser.Close() }

// Showing is a page as replay gave it.
type Showing struct {
	crawl.Sight
	// Missed is what it asked for and the archive has never captured.
	Missed []weburl.URL
}

// Show replays a capture. With behaviours it does what a crawl's browser did.
func (s *Stage) Show(
	ctx context.Context, u weburl.URL, at time.Time, behaviours bool,
) (shown Showing, err error) {
	page := browser.Page{
		Browsing: crawl.Browsing{BehaviourTime: 5 * time.Second, Without: []string{"media"}},
	}
	if page.URL, err = weburl.Parse(Origin + replay.Path(at, replay.Frame, u)); err != nil {
		return shown, err
	}
	if !behaviours {
		page.Without = crawl.BuiltIns()
	}
	var mu sync.Mutex
	var missed []weburl.URL
	page.Fetch = func(ctx context.Context, r browser.Request) (browser.Reply, error) {
		reply, err := s.ask(ctx, r)
		asked, notArchival := replay.ParsePath(r.URL.RequestURI())
		// An error that was captured has its date.
		if notArchival == nil && r.Method == http.MethodGet && reply.Status == http.StatusNotFound &&
			reply.Header.Get("Memento-Datetime") == "" {
			mu.Lock()
			defer mu.Unlock()
			missed = append(missed, asked.URL)
		}
		return reply, err
	}
	shown.Sight, err = s.browser.Visit(ctx, page)
	mu.Lock()
	defer mu.Unlock()
	shown.Missed = slices.Clone(missed)
	return shown, err
}

var errOutside = errors.New("it is not the replay site")

func (s *Stage) ask(ctx context.Context, r browser.Request) (_ browser.Reply, err error) {
	if r.URL.Origin() != Origin {
		return browser.Reply{}, errOutside
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL.String(), bytes.NewReader(r.Body))
	if err != nil {
		return browser.Reply{}, err
	}
	request.Header, request.RequestURI = r.Header, r.URL.RequestURI()
	request.RemoteAddr = netip.AddrPortFrom(Client.Addr(), 1).String()
	reply := &answer{header: http.Header{}}
	defer func() {
		// That is how a handler breaks a reply off.
		if value := recover(); value != nil {
			err = fmt.Errorf("replay broke off: %v", value)
		}
	}()
	s.site.ServeHTTP(reply, request)
	body := bytes.NewReader(reply.body.Bytes())
	return browser.Reply{
		Status: cmp.Or(reply.status, http.StatusOK), Header: reply.header,
		Body: io.NewSectionReader(body, 0, body.Size()),
	}, nil
}

// maxAnswer is where a reply is cut off. Only a film is longer.
const maxAnswer = 16 << 20

type answer struct {
	header http.Header
	status int
	body   bytes.Buffer
}

func (a *answer) Header() http.Header    { return a.header }
func (a *answer) WriteHeader(status int) { a.status = cmp.Or(a.status, status) }
func (a *answer) Flush()                 {}

func (a *answer) Write(p []byte) (int, error) {
	if a.body.Len() > maxAnswer {
		return 0, io.ErrShortWrite
	}
	return a.body.Write(p)
}
