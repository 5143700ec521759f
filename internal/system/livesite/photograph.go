package livesite

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/format/picture"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// shutter is how long a page that is not stuck may take to give its picture.
const shutter = 3 * time.Second

// CanPhotograph reports whether the Visitor was given a Chromium.
func (v *Visitor) CanPhotograph() bool { return v.config.Chromium != "" }

// Photograph gives a picture.Thumbnail of the first screen of the page that u
// leads to. Each call starts a Chromium, so the caller limits how many run at once.
func (v *Visitor) Photograph(ctx context.Context, u weburl.URL) (jpeg []byte, err error) {
	if !v.CanPhotograph() {
		return nil, chromium.ErrMissing
	}
	ctx, cancel := context.WithTimeout(ctx, v.timeout(photographTimeout))
	defer cancel()
	screen, err := v.screenshot(ctx, u)
	if err != nil {
		if ctx.Err() != nil { // Chromium's end would hide its cause.
			err = ctx.Err()
		}
		return nil, fmt.Errorf("photograph %s: %w", u, err)
	}
	return picture.Thumbnail(bytes.NewReader(screen))
}

func (v *Visitor) screenshot(ctx context.Context, u weburl.URL) ([]byte, error) {
	// This finds the scheme that answers, and starts no browser for a dead site.
	hops, err := v.visit(ctx, u, plan{timeout: v.timeout(photographTimeout) / 2, firstOnly: true})
	if err != nil {
		return nil, err
	}
	way, err := reach.StartLocalProxy(ctx, v.dial)
	if err != nil {
		return nil, err
	}
	defer way.Stop()
	process, err := chromium.Start(ctx, chromium.Config{
		Program: v.config.Chromium, UserAgent: v.config.UserAgent, Proxy: way.Address().String(),
	})
	if err != nil {
		return nil, err
	}
	defer process.Stop()
	ctx = process.Ctx
	t, err := open(ctx, hops.last().url)
	if err != nil {
		return nil, err
	}
	screen, err := v.expose(ctx, t, way)
	return screen, cmp.Or(t.document().err(), err)
}

// open returns when the page has begun to arrive.
func open(ctx context.Context, u weburl.URL) (*tab, error) {
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDeny})
	if err != nil {
		return nil, err
	}
	viewport := chromedp.EmulateViewport(chromium.Width, chromium.Height)
	if err := chromedp.Do(ctx, viewport); err != nil {
		return nil, err
	}
	t, err := watchTab(ctx)
	if err != nil {
		return nil, err
	}
	result, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: u.String()})
	if err == nil && result.ErrorText != "" {
		err = fmt.Errorf("%w: %s", errNoPage, result.ErrorText)
	}
	return t, err
}

// expose takes the picture of a finished page, or else of as much as there is.
func (v *Visitor) expose(ctx context.Context, t *tab, way *reach.Proxy) ([]byte, error) {
	deadline, _ := ctx.Deadline()
	if t.settle(ctx, min(v.patience, time.Until(deadline)*2/3)) {
		brief, cancel := context.WithTimeout(ctx, shutter)
		defer cancel()
		if screen, err := capture(brief); err == nil {
			return screen, nil
		}
	}
	stopScripts(ctx)
	// When what the page waits for fails, Chromium paints it without.
	way.Stop()
	t.settle(ctx, min(quiet, time.Until(deadline)/3))
	return capture(ctx)
}

// stopScripts does what it can. Chromium hears these two even in an endless loop.
func stopScripts(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, shutter)
	defer cancel()
	_, _ = chromedp.Call(ctx, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true})
	_, _ = chromedp.Call(ctx, runtime.TerminateExecution, cdp.Empty{})
}

func capture(ctx context.Context) ([]byte, error) {
	result, err := chromedp.Call(ctx, page.CaptureScreenshot,
		page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	return result.Data, err
}
