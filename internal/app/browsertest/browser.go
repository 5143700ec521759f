// Package browsertest drives Chromium in tests, as a person would.
package browsertest

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/chromium"
)

// patience only ends a step that hangs.
const patience = time.Minute

// Browser is a Chromium with a profile of its own. Its methods take CSS
// selectors, wait for their element, and fail the test on an error.
type Browser struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	troubles []string
	requests []string
}

// Chromium finds the program.
func Chromium(t *testing.T) string {
	t.Helper()
	program := cmp.Or(os.Getenv("WAADMIN_CHROMIUM"), chromium.Find())
	require.NotEmpty(t, program, "Chromium is not installed; make test installs it")
	return program
}

// New starts Chromium, in which no name but localhost resolves.
func New(t *testing.T, language string) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Chromium(t)), chromedp.WindowSize(1360, 900), chromium.Bare(),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("accept-lang", language),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *.localhost"),
	)
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := &Browser{t: t, ctx: ctx}
	require.NoError(t, chromedp.Do(ctx), "start Chromium")
	require.NoError(t, chromedp.Listen(ctx, b.notice))
	return b
}

func (b *Browser) notice(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *log.EventEntryAdded:
		if e.Entry.Level == log.EntryLevelError {
			b.troubles = append(b.troubles, e.Entry.URL+": "+e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		b.troubles = append(b.troubles, e.ExceptionDetails.URL+": "+e.ExceptionDetails.Text)
	}
}

// Troubles lists failed requests, breaches of policy and script errors since
// the last call.
func (b *Browser) Troubles() (troubles []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	troubles, b.troubles = b.troubles, nil
	return troubles
}

// Requests lists every address that a page has asked for.
func (b *Browser) Requests() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.requests)
}

func (b *Browser) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.check(what, chromedp.Do(ctx, steps...))
}

func (b *Browser) check(what string, err error) {
	b.t.Helper()
	if err != nil {
		require.NoError(b.t, err, "%s; the page says: %s", what, b.Text())
	}
}

func (b *Browser) load(what string, step chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, step)
	b.check(what, err)
	return int(response.Status)
}

// Open goes to an address, and gives the page's HTTP status.
func (b *Browser) Open(address string) int {
	b.t.Helper()
	return b.load(address, chromedp.Navigate(address))
}

// Press clicks the link or button with this text, and gives the next page's status.
func (b *Browser) Press(text string) int {
	b.t.Helper()
	return b.load(text, press(text))
}

// PressInVain is Press for a page that will not load, and so has no status.
func (b *Browser) PressInVain(text string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.RunResponse(ctx, press(text))
	b.check(text, err)
}

// Click clicks an element that leads to no other page.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.do(selector, click("document.querySelector("+strconv.Quote(selector)+")"))
}

// Type types into the field of that name, after what it holds.
func (b *Browser) Type(name, keys string) {
	b.t.Helper()
	b.do(name, chromedp.SendKeys(chromedp.CSS(`.control[name="`+name+`"]`), keys))
}

// Strike presses real keys, wherever the focus is.
func (b *Browser) Strike(keys string) {
	b.t.Helper()
	b.do(keys, chromedp.KeyEvent(keys))
}

// StrikeToLeave is Strike for keys that lead to another page.
func (b *Browser) StrikeToLeave(keys string) int {
	b.t.Helper()
	return b.load(keys, chromedp.KeyEvent(keys))
}

// Keys presses keys that type nothing, such as "ArrowDown", for scripts to hear.
func (b *Browser) Keys(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		Evaluate[bool](b, `document.activeElement.dispatchEvent(new KeyboardEvent("keydown",
			{key: "`+key+`", bubbles: true, cancelable: true}))`)
	}
}

// Set replaces the value of the field of that name.
func (b *Browser) Set(name, value string) {
	b.t.Helper()
	b.do(name, chromedp.SetValue(chromedp.CSS(`.control[name="`+name+`"]`), value))
}

// Await waits until a JavaScript expression is true on the page.
func (b *Browser) Await(expression string) {
	b.t.Helper()
	b.do(expression, until("", expression))
}

// AwaitText waits until the page shows the text, without loading it again.
func (b *Browser) AwaitText(text string) {
	b.t.Helper()
	b.Await("document.body.innerText.includes(" + strconv.Quote(text) + ")")
}

// Text is all the text that the page shows.
func (b *Browser) Text() string { return Evaluate[string](b, "document.body.innerText") }

// Evaluate gives the value of a JavaScript expression on the page, or of its promise.
func Evaluate[T any](b *Browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, "%.500s", expression)
	return value
}

// Choose puts files into the page's field "file".
func (b *Browser) Choose(paths ...string) {
	b.t.Helper()
	b.do("choose files", chromedp.SetUploadFiles(chromedp.CSS(`[name="file"]`), paths))
}

// ClickAt presses the real mouse at a point of a canvas, in the canvas's own pixels.
func (b *Browser) ClickAt(x, y float64) {
	b.t.Helper()
	box := Evaluate[[]float64](b, `(canvas => {
		const box = canvas.getBoundingClientRect();
		return [box.x, box.y, box.width / canvas.width];
	})(document.querySelector("canvas"))`)
	b.do("click", chromedp.MouseClickXY(box[0]+x*box[2], box[1]+y*box[2]))
}
