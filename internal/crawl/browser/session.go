package browser

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Session is a page that a person works from afar.
type Session struct {
	window *window
	screen screen
	guard  passwordGuard
	stored func(crawl.State)

	// acting lets one batch of input in at a time, and guards storage.
	acting  sync.Mutex
	storage map[string]crawl.Storage

	mu sync.Mutex
	// tabs are the first page and those that it has opened. The last is shown.
	tabs []*tab
}

// ErrClosed is for a session that has ended.
var ErrClosed = errors.New("the remote browser is closed")

// Open starts a session, which lasts until Close or the end of ctx.
func (b *Browser) Open(ctx context.Context, p Page) (s *Session, err error) {
	s = &Session{storage: map[string]crawl.Storage{}, stored: p.Stored}
	maps.Copy(s.storage, p.State.Storage)
	fetch := s.guard.before(b.stash.before(p.Group, p.Fetch), s.shown)
	s.window, err = b.openWindow(ctx, p.State, func(ctx context.Context, r Request) (Reply, error) {
		shown, _ := s.screen.latest()
		if u, err := weburl.Parse(shown.URL); err == nil {
			r.Page = u.String()
		}
		return fetch(ctx, r)
	})
	if err != nil {
		return nil, err
	}
	if err = chromedp.ListenBrowser(s.window.ctx, s.followTabs); err == nil {
		err = s.adopt("")
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.goTo(p.URL)
	return s, nil
}

// Close throws all of it away.
func (s *Session) Close() { s.window.close() }

// Done is closed when the session has ended.
func (s *Session) Done() <-chan struct{} { return s.window.ctx.Done() }

func (s *Session) shown() *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tabs[len(s.tabs)-1]
}

func (s *Session) adopt(id target.ID) error {
	t, err := s.window.openTab(id, s.notice)
	if err != nil {
		return err
	}
	s.watchStorage(t)
	s.mu.Lock()
	s.tabs = append(s.tabs, t)
	s.mu.Unlock()
	return s.show(t)
}

// followTabs shows a window that the page opens, such as one to sign in, while it lasts.
func (s *Session) followTabs(event any) {
	switch e := event.(type) {
	case *target.EventTargetCreated:
		if info := e.TargetInfo; info.BrowserContextID == s.window.id && info.OpenerID != "" {
			go func() { _ = s.adopt(info.TargetID) }() // It may have closed again.
		}
	case *target.EventTargetDestroyed:
		s.mu.Lock()
		defer s.mu.Unlock()
		if i := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.id == e.TargetID }); i > 0 {
			s.tabs = slices.Delete(s.tabs, i, i+1)
			go func() { _ = s.show(s.shown()) }()
		}
	}
}

// goTo does not wait: the person sees how it goes.
func (s *Session) goTo(u weburl.URL) {
	t := s.shown()
	go func() { _ = t.navigate(t.ctx, u) }()
}

// State gives what the sites have left.
func (s *Session) State() (crawl.State, error) {
	s.acting.Lock()
	defer s.acting.Unlock()
	t := s.shown()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	state, err := t.state(ctx, s.storage)
	return s.guard.purge(state), err
}
