package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Input is one thing that a person does.
type Input struct {
	// Kind is a key of mouseKinds or keyKinds, or text, go, back or reload.
	Kind string  `json:"kind"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	// Buttons are those held, and Modifiers the keys held, both as Chromium counts them.
	Buttons   int64   `json:"buttons"`
	Clicks    int64   `json:"clicks"`
	DeltaX    float64 `json:"dx"`
	DeltaY    float64 `json:"dy"`
	Modifiers int64   `json:"modifiers"`
	Key       string  `json:"key"`
	Code      string  `json:"code"`
	KeyCode   int64   `json:"keyCode"`
	// Text is what a key types, what is pasted, or the address to go to.
	Text string `json:"text"`
}

var (
	mouseKinds = map[string]input.DispatchMouseEventType{
		"down": "mousePressed", "up": "mouseReleased", "move": "mouseMoved", "wheel": "mouseWheel",
	}
	keyKinds = map[string]input.DispatchKeyEventType{"keydown": "keyDown", "keyup": "keyUp"}
)

// Act passes input on, in its order. What the page cannot take is dropped.
func (s *Session) Act(inputs []Input) error {
	s.acting.Lock()
	defer s.acting.Unlock()
	t := s.shown()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	for _, in := range inputs {
		// Each of these may send a form, or leave the page.
		if in.Kind == "down" || in.Kind == "go" || in.Kind == "keydown" && len(in.Key) > 1 {
			s.guard.look(ctx, t)
			_ = t.noteStorage(ctx, s.storage)
		}
		if s.pass(ctx, t, in); in.Text != "" && in.Text != "\r" && in.Kind != "go" {
			s.guard.look(ctx, t)
		}
	}
	if s.window.ctx.Err() != nil {
		return ErrClosed
	}
	return nil
}

func (s *Session) pass(ctx context.Context, t *tab, in Input) {
	switch {
	case mouseKinds[in.Kind] != "":
		event := input.DispatchMouseEventParams{
			Type: mouseKinds[in.Kind], X: in.X, Y: in.Y, Modifiers: in.Modifiers, Buttons: in.Buttons,
			ClickCount: in.Clicks, DeltaX: in.DeltaX, DeltaY: in.DeltaY,
		}
		if in.Clicks > 0 || in.Buttons > 0 {
			event.Button = input.MouseButtonLeft
		}
		_, _ = chromedp.Call(ctx, input.DispatchMouseEvent, event)
	case keyKinds[in.Kind] != "":
		_, _ = chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: keyKinds[in.Kind], Modifiers: in.Modifiers, Key: in.Key, Code: in.Code,
			WindowsVirtualKeyCode: in.KeyCode, Text: in.Text,
		})
	case in.Kind == "text":
		_, _ = chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: in.Text})
	case in.Kind == "go":
		// Only a web address: the browser could open this machine's files too.
		if u, err := weburl.ParseTyped(in.Text); err == nil {
			s.goTo(u)
		}
	case in.Kind == "back":
		s.goBack(ctx, t)
	case in.Kind == "reload":
		_, _ = chromedp.Call(ctx, page.Reload, page.ReloadParams{})
	}
}

// goBack closes a later tab that is at its first page.
func (s *Session) goBack(ctx context.Context, t *tab) {
	history, err := chromedp.Call(ctx, page.GetNavigationHistory, cdp.Empty{})
	s.mu.Lock()
	isLater := t != s.tabs[0]
	s.mu.Unlock()
	switch i := history.CurrentIndex - 1; {
	case err != nil:
	case i >= 0 && history.Entries[i].URL != "about:blank":
		_, _ = chromedp.Call(ctx, page.NavigateToHistoryEntry,
			page.NavigateToHistoryEntryParams{EntryID: history.Entries[i].ID})
	case isLater:
		_, _ = chromedp.CallBrowser(ctx, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	}
}
