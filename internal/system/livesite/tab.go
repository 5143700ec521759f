package livesite

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// quiet is how long a loaded page may go on fetching before it counts as finished.
const quiet = 2 * time.Second

var errNoPage = errors.New("the page could not be loaded")

// document is what a tab shows. A page may replace itself with another at any time.
type document struct {
	loader       cdp.LoaderID
	status       int
	failed       bool
	loaded, idle bool
}

func (d document) err() error {
	switch {
	case d.status != 0 && !isSuccess(d.status):
		return &StatusError{d.status}
	case d.failed || d.status == 0:
		return errNoPage
	}
	return nil
}

// tab follows what happens in Chromium's one tab.
type tab struct {
	changed chan struct{}

	mu       sync.Mutex
	statuses map[cdp.LoaderID]int
	shown    document
}

func watchTab(ctx context.Context) (*tab, error) {
	t := &tab{changed: make(chan struct{}, 1), statuses: map[cdp.LoaderID]int{}}
	return t, chromedp.Listen(ctx, func(event any) {
		if _, ok := event.(*page.EventJavascriptDialogOpening); ok {
			go dismissDialog(ctx) // A listener may not wait for Chromium.
		}
		t.notice(event)
	})
}

func dismissDialog(ctx context.Context) {
	_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
}

func (t *tab) notice(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.shown
	switch e := event.(type) {
	case *network.EventResponseReceived:
		if e.Type == network.ResourceTypeDocument {
			t.statuses[e.LoaderID] = int(e.Response.Status)
		}
	case *page.EventFrameNavigated:
		if e.Frame.ParentID == "" {
			t.shown = document{loader: e.Frame.LoaderID, failed: e.Frame.UnreachableURL != ""}
		}
	case *page.EventLifecycleEvent:
		if e.LoaderID == t.shown.loader {
			t.shown.loaded = t.shown.loaded || e.Name == "load"
			t.shown.idle = t.shown.idle || e.Name == "networkIdle"
		}
	}
	t.shown.status = t.statuses[t.shown.loader]
	if t.shown != before {
		select {
		case t.changed <- struct{}{}:
		default:
		}
	}
}

func (t *tab) document() document {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.shown
}

// settle waits for the page to load and fall quiet, and reports whether it has loaded.
func (t *tab) settle(ctx context.Context, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		var waited <-chan time.Time
		if d := t.document(); d.loaded && d.idle {
			return true
		} else if d.loaded {
			waited = time.After(quiet)
		}
		select {
		case <-t.changed:
		case <-waited:
			return true
		case <-ctx.Done():
			return t.document().loaded
		}
	}
}
