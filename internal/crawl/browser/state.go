package browser

import (
	"context"
	"maps"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
)

func (w *window) setCookies(ctx context.Context) error {
	var all []*network.CookieParam
	for _, c := range w.state.Cookies {
		cookie := &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure,
			HTTPOnly: c.HTTPOnly, SameSite: network.CookieSameSite(c.SameSite),
		}
		if !c.Expires.IsZero() {
			cookie.Expires = cdp.TimeSinceEpoch(c.Expires.Unix())
		}
		all = append(all, cookie)
	}
	set := func(cookies ...*network.CookieParam) error {
		_, err := chromedp.CallBrowser(ctx, storage.SetCookies,
			storage.SetCookiesParams{Cookies: cookies, BrowserContextID: w.id})
		return err
	}
	// A cookie that the browser refuses fails all that go with it.
	if len(all) > 0 && set(all...) != nil {
		for _, cookie := range all {
			_ = set(cookie)
		}
	}
	return ctx.Err()
}

func (w *window) cookies(ctx context.Context) (all []crawl.Cookie, _ error) {
	held, err := chromedp.CallBrowser(ctx, storage.GetCookies,
		storage.GetCookiesParams{BrowserContextID: w.id})
	for _, c := range held.Cookies {
		cookie := crawl.Cookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure,
			HTTPOnly: c.HTTPOnly, SameSite: string(c.SameSite),
		}
		if !c.Session {
			cookie.Expires = time.Unix(int64(c.Expires), 0).UTC()
		}
		all = append(all, cookie)
	}
	return all, err
}

// restoreStorage fills each origin's storage before its first script runs.
func (t *tab) restoreStorage() error {
	if len(t.window.state.Storage) == 0 {
		return nil
	}
	_, err := chromedp.Call(t.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{
			Source: script() + call("restore", t.window.state.Storage), WorldName: worldName,
		})
	return err
}

// noteStorage adds that of the origin which the tab shows.
func (t *tab) noteStorage(ctx context.Context, into map[string]crawl.Storage) error {
	found, err := inPage[map[string]crawl.Storage](ctx, t, call("storage"))
	maps.Copy(into, found)
	return err
}

func (t *tab) state(ctx context.Context, earlier map[string]crawl.Storage) (crawl.State, error) {
	s := crawl.State{Storage: map[string]crawl.Storage{}}
	maps.Copy(s.Storage, earlier)
	err := t.noteStorage(ctx, s.Storage)
	if err == nil {
		s.Cookies, err = t.window.cookies(ctx)
	}
	return s, err
}
