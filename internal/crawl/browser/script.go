package browser

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

//go:embed script/*.js
var sources embed.FS

// worldName is that of the world in which our script runs, out of the page's sight.
const worldName = "waadmin"

// script makes the object "crawler", unless the world has it.
var script = sync.OnceValue(func() string {
	text := `if (!Object.hasOwn(globalThis, "crawler")) { globalThis.crawler = {behaviours: {}};`
	names, _ := fs.Glob(sources, "script/*.js") // The pattern is sound.
	for _, name := range names {
		part, _ := sources.ReadFile(name)
		text += "{\n" + string(part) + "}\n"
	}
	return text + "}\n"
})

// call is the source of a call to one of the crawler's functions.
func call(function string, args ...any) string {
	list, _ := json.Marshal(append([]any{}, args...)) // They are plain data.
	return "crawler." + function + "(..." + string(list) + ")"
}

// world is where a script runs. The zero world is the top page's own.
type world = runtime.ExecutionContextID

func enter(ctx context.Context, frame cdp.FrameID) (world, error) {
	made, err := chromedp.Call(ctx, page.CreateIsolatedWorld,
		page.CreateIsolatedWorldParams{FrameID: frame, WorldName: worldName})
	return made.ExecutionContextID, err
}

// scriptError is what a script threw.
type scriptError string

func (e scriptError) Error() string { return string(e) }

func evaluate[T any](ctx context.Context, in world, source string) (value T, _ error) {
	got, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{
		Expression: source, ContextID: in, ReturnByValue: new(true), AwaitPromise: new(true),
	})
	switch thrown := got.ExceptionDetails; {
	case err != nil:
		return value, err
	case thrown != nil && thrown.Exception != nil:
		first, _, _ := strings.Cut(thrown.Exception.Description, "\n")
		return value, scriptError(cmp.Or(first, thrown.Text))
	case thrown != nil:
		return value, scriptError(thrown.Text)
	case len(got.Result.Value) == 0:
		return value, nil
	}
	return value, json.Unmarshal(got.Result.Value, &value)
}

func inFrame[T any](ctx context.Context, frame cdp.FrameID, source string) (value T, _ error) {
	in, err := enter(ctx, frame)
	if err != nil {
		return value, err
	}
	return evaluate[T](ctx, in, script()+source)
}

func inPage[T any](ctx context.Context, t *tab, source string) (T, error) {
	return inFrame[T](ctx, t.top(), source)
}

// top is the frame of the tab itself.
func (t *tab) top() cdp.FrameID { return cdp.FrameID(t.id) }

const maxFrames = 20

// frames gives the top one first.
func (t *tab) frames(ctx context.Context) []cdp.FrameID {
	ids := []cdp.FrameID{t.top()}
	tree, err := chromedp.Call(ctx, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return ids
	}
	for open := tree.FrameTree.ChildFrames; len(open) > 0 && len(ids) < maxFrames; {
		ids, open = append(ids, open[0].Frame.ID), append(open[1:], open[0].ChildFrames...)
	}
	return ids
}
