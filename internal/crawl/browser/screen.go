package browser

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Frame is what a session shows at one moment.
type Frame struct {
	// Number rises with each change.
	Number int
	JPEG   []byte
	URL    string
}

// screen holds the latest frame.
type screen struct {
	mu      sync.Mutex
	frame   Frame
	changed chan struct{}
}

func (s *screen) change(alter func(*Frame)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	alter(&s.frame)
	if s.frame.Number++; s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

func (s *screen) latest() (Frame, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.frame, s.changed
}

// Frame waits for one after that number. When ctx ends, it gives the latest.
func (s *Session) Frame(ctx context.Context, after int) (Frame, error) {
	for {
		frame, changed := s.screen.latest()
		if frame.Number > after && frame.JPEG != nil {
			return frame, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return frame, nil
		case <-s.Done():
			return frame, ErrClosed
		}
	}
}

func (s *Session) show(t *tab) error {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	address, _ := evaluate[string](ctx, 0, "location.href")
	picture, _ := t.photograph(ctx) // A page that stands still sends no frame.
	s.screen.change(func(f *Frame) { f.URL, f.JPEG = address, picture })
	_, _ = chromedp.Call(ctx, page.StopScreencast, cdp.Empty{})
	_, err := chromedp.Call(ctx, page.StartScreencast, page.StartScreencastParams{
		Format: page.StartScreencastFormatJpeg, Quality: new(int64(jpegQuality)),
	})
	return err
}

func (s *Session) notice(t *tab, event any) {
	show := func(alter func(*Frame)) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if slices.Index(s.tabs, t) == len(s.tabs)-1 {
			s.screen.change(alter)
		}
	}
	switch e := event.(type) {
	case *page.EventScreencastFrame:
		show(func(f *Frame) { f.JPEG = e.Data })
		go func() {
			_, _ = chromedp.Call(t.ctx, page.ScreencastFrameAck,
				page.ScreencastFrameAckParams{SessionID: e.SessionID})
		}()
	case *domstorage.EventDomStorageItemAdded:
		s.noteStored(e.Key, e.NewValue)
	case *domstorage.EventDomStorageItemUpdated:
		s.noteStored(e.Key, e.NewValue)
	case *page.EventFrameNavigated:
		if e.Frame.ParentID == "" {
			show(func(f *Frame) {
				f.URL = cmp.Or(e.Frame.UnreachableURL, e.Frame.URL)
				s.guard.leavePage()
			})
		}
	case *page.EventNavigatedWithinDocument:
		if e.FrameID == t.top() {
			show(func(f *Frame) { f.URL = e.URL })
		}
	}
}
