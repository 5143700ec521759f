package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
)

// longestStored is the same bound as in script/storage.js.
const longestStored = 100_000

// watchStorage has a tab tell of each value as it is stored. Asking would not do: a page that is
// being left gives no answer, and a value may be gone again at once.
func (s *Session) watchStorage(t *tab) {
	if s.stored == nil {
		return
	}
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	// A window that the page has opened may have stored something already, or have closed.
	_, _ = chromedp.Call(ctx, domstorage.Enable, cdp.Empty{})
	earlier := map[string]crawl.Storage{}
	_ = t.noteStorage(ctx, earlier)
	s.stored(crawl.State{Storage: earlier})
}

func (s *Session) noteStored(name, value string) {
	if s.stored != nil && len(value) < longestStored {
		s.stored(crawl.State{Storage: map[string]crawl.Storage{
			"": {Local: map[string]string{name: value}},
		}})
	}
}

// Cookies gives those of all sites. Unlike State, it waits for no page.
func (s *Session) Cookies() ([]crawl.Cookie, error) {
	ctx, cancel := context.WithTimeout(s.window.ctx, patience)
	defer cancel()
	return s.window.cookies(ctx)
}
