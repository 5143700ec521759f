package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/weburl"
)

// patience is how long a browser that is not stuck may take over a simple command.
const patience = 20 * time.Second

// The ways in which a page is lost.
var (
	ErrCrashed = errors.New("the page crashed its tab")
	ErrHung    = errors.New("the page does not respond")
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

// tab is a page of a window.
type tab struct {
	// ctx is chromedp's, and ends if the tab crashes.
	ctx     context.Context
	id      target.ID
	window  *window
	traffic traffic
}

// openTab takes over the tab of that ID, or without one makes a new tab.
func (w *window) openTab(id target.ID, listen func(*tab, any)) (*tab, error) {
	alive, fail := context.WithCancelCause(w.ctx)
	timer := time.AfterFunc(patience, func() { fail(ErrHung) })
	defer timer.Stop()
	if id == "" {
		made, err := chromedp.CallBrowser(alive, target.CreateTarget, target.CreateTargetParams{
			URL: "about:blank", BrowserContextID: w.id, NewWindow: new(true),
		})
		if id = made.TargetID; err != nil {
			return nil, err
		}
	}
	t := &tab{id: id, window: w}
	// The window's end closes the tab.
	t.ctx, _ = chromedp.NewContext(alive, chromedp.WithTargetID(id), chromedp.WithDetachOnCancel())
	err := chromedp.Listen(t.ctx, func(event any) {
		switch event.(type) {
		case *inspector.EventTargetCrashed:
			fail(ErrCrashed)
		case *page.EventJavascriptDialogOpening:
			go t.acceptDialog() // A listener may not wait for Chromium.
		}
		t.traffic.notice(event)
		listen(t, event)
	})
	if err == nil {
		err = chromedp.Do(t.ctx, chromedp.EmulateViewport(chromium.Width, chromium.Height))
	}
	if err == nil {
		err = t.restoreStorage()
	}
	return t, err
}

func (t *tab) acceptDialog() {
	_, _ = chromedp.Call(t.ctx, page.HandleJavaScriptDialog,
		page.HandleJavaScriptDialogParams{Accept: true})
}

// navigate returns when the page has begun to arrive.
func (t *tab) navigate(ctx context.Context, u weburl.URL) error {
	result, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: u.String()})
	if err == nil && result.ErrorText != "" {
		return fmt.Errorf("the page could not be loaded: %s", result.ErrorText)
	}
	return err
}

const jpegQuality = 80

func (t *tab) photograph(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(jpegQuality)),
		OptimizeForSpeed: new(true),
	})
	return result.Data, err
}
