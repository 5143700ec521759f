package browser

import (
	"cmp"
	"context"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/chromium"
)

// window is a page's context in the browser, with its cookies and its gateway.
type window struct {
	// ctx ends with the window, and says why.
	ctx     context.Context
	id      cdp.BrowserContextID
	gateway *gateway
	state   crawl.State
	close   func()
}

func (b *Browser) openWindow(ctx context.Context, state crawl.State, f Fetch) (*window, error) {
	process, err := b.running()
	if err != nil {
		return nil, err
	}
	own, end := context.WithCancel(process)
	unhook := context.AfterFunc(ctx, end)
	g, err := startGateway(own, b.secured, f)
	if err != nil {
		end()
		return nil, err
	}
	w := &window{ctx: own, gateway: g, state: state}
	w.close = func() {
		unhook()
		end()
		g.stop()
		brief, cancel := context.WithTimeout(process, patience)
		defer cancel()
		// If this fails, the context goes with the browser.
		_, _ = chromedp.CallBrowser(brief, target.DisposeBrowserContext,
			target.DisposeBrowserContextParams{BrowserContextID: w.id})
	}
	if err := w.create(); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *window) create() error {
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	made, err := chromedp.CallBrowser(ctx, target.CreateBrowserContext,
		target.CreateBrowserContextParams{
			ProxyServer: "http://" + w.gateway.address, ProxyBypassList: chromium.NoBypass,
		})
	if w.id = made.BrowserContextID; err != nil {
		return err
	}
	_, err = chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{
			Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: w.id,
		})
	return cmp.Or(err, w.setCookies(ctx))
}
