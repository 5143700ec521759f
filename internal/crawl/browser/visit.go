package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// maxLoads is how many requests a page may make.
	maxLoads = 5000
	maxLinks = 100_000
	maxDeeds = 500
)

var errTooMany = errors.New("the page asks for too much")

// visit is a page being shown.
type visit struct {
	Page
	tab   *tab
	sight crawl.Sight
	// mu guards First, loaded and popUps.
	mu     sync.Mutex
	loaded []weburl.URL
	popUps []links.Link
}

// Visit shows a page, and runs its behaviours. With an error it gives what it saw until then.
func (b *Browser) Visit(ctx context.Context, p Page) (crawl.Sight, error) {
	p.Browsing, p.Fetch = p.Filled(), b.stash.before(p.Group, p.Fetch)
	v := &visit{Page: p}
	w, err := b.openWindow(ctx, p.State, v.fetch)
	if err != nil {
		return v.sight, cmp.Or(ctx.Err(), err)
	}
	defer w.close()
	if v.tab, err = w.openTab("", v.notePopUp); err == nil {
		err = v.show()
	}
	if err != nil && v.tab != nil && v.tab.ctx.Err() != nil {
		err = ErrCrashed // Or all of Chromium did.
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.sight.Loaded = slices.Clone(v.loaded)
	v.sight.Links = append(v.sight.Links, v.popUps...)
	return v.sight, cmp.Or(ctx.Err(), err)
}

func (v *visit) fetch(ctx context.Context, r Request) (Reply, error) {
	v.mu.Lock()
	first, full := v.First, len(v.loaded) >= maxLoads
	isFirst := first != nil && r.Document && r.URL == v.URL
	if isFirst {
		v.First = nil
	} else if !full {
		v.loaded = append(v.loaded, r.URL)
	}
	v.mu.Unlock()
	switch {
	case isFirst:
		return *first, nil
	case full:
		return Reply{}, errTooMany
	}
	return v.Fetch(ctx, r)
}

func (v *visit) show() (err error) {
	if err := v.load(); err != nil {
		return err
	}
	// The picture is of what a reader first sees, without a banner over it.
	if err := v.builtIn("consent"); err != nil {
		return err
	}
	if v.sight.Before, err = v.tab.photograph(v.tab.ctx); err != nil {
		return fmt.Errorf("take a screenshot: %w", err)
	}
	for _, b := range v.Behaviours {
		if err := v.ofSite(b); err != nil {
			return err
		}
	}
	for _, name := range crawl.BuiltIns()[1:] {
		if err := v.builtIn(name); err != nil {
			return err
		}
	}
	return v.sumUp()
}

// load goes on with a page that is slow, so long as it answers.
func (v *visit) load() error {
	ctx, cancel := context.WithTimeout(v.tab.ctx, v.PageTime)
	defer cancel()
	if err := v.tab.navigate(ctx, v.URL); err != nil && ctx.Err() == nil {
		return err
	}
	if v.tab.settle(ctx, firstRest); ctx.Err() != nil {
		return v.revive()
	}
	return nil
}

// revive stops what is still loading, and makes sure that the page answers.
func (v *visit) revive() error {
	ctx, cancel := context.WithTimeout(v.tab.ctx, min(patience, v.PageTime))
	defer cancel()
	_, _ = chromedp.Call(ctx, page.StopLoading, cdp.Empty{})
	if _, err := evaluate[int](ctx, 0, "1"); err != nil && ctx.Err() != nil {
		return ErrHung
	}
	return nil
}

func (v *visit) sumUp() (err error) {
	ctx, cancel := context.WithTimeout(v.tab.ctx, patience)
	defer cancel()
	for _, frame := range v.tab.frames(ctx) {
		v.noteLinks(ctx, frame)
		text, _ := inFrame[string](ctx, frame, call("text")) // A frame may have gone.
		v.sight.Text = strings.TrimSpace(v.sight.Text + "\n" + text)
	}
	if v.After {
		v.sight.After, _ = v.tab.photograph(ctx)
	}
	if v.sight.State, err = v.tab.state(ctx, v.State.Storage); ctx.Err() != nil {
		return ErrHung
	}
	return err
}

// noteLinks takes those that a frame has gained. A long list may drop them again.
func (v *visit) noteLinks(ctx context.Context, frame cdp.FrameID) {
	found, _ := inFrame[[][2]string](ctx, frame, call("newLinks"))
	for _, link := range found {
		u, err := weburl.Parse(link[0])
		if err == nil && len(link[0]) <= links.MaxLength && len(v.sight.Links) < maxLinks {
			v.sight.Links = append(v.sight.Links, links.Link{URL: u, Text: link[1]})
		}
	}
}

// notePopUp takes for a link the address of a window, which the browser blocks.
func (v *visit) notePopUp(_ *tab, event any) {
	opening, ok := event.(*page.EventWindowOpen)
	if !ok || len(opening.URL) > links.MaxLength {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if u, err := weburl.Parse(opening.URL); err == nil && len(v.popUps) < maxLoads {
		v.popUps = append(v.popUps, links.Link{URL: u})
	}
}

func (v *visit) note(behaviour, did, what string) {
	if len(v.sight.Deeds) < maxDeeds {
		what = crawl.Printable(fmt.Sprintf("%.300s", what))
		v.sight.Deeds = append(v.sight.Deeds, crawl.Deed{Behaviour: behaviour, Did: did, What: what})
	}
}
