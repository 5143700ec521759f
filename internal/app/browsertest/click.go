package browsertest

import (
	"context"
	_ "embed"

	"github.com/chromedp/chromedp"
)

//go:embed click.js
var clickScript string

// click waits until the element that a script finds is in view and uncovered, and
// clicks it in that same step. A click by coordinates misses whenever a late answer
// from the server moves the element between the aim and the release.
func click(find string) chromedp.Action[chromedp.Void] {
	function := "() => {" + clickScript + "return clickIfReady(" + find + ");}"
	return chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := chromedp.PollFunction[bool](function, chromedp.WithPollingTimeout(patience))(ctx, t)
		return err
	})
}
