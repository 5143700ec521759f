package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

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
