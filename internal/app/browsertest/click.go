package browsertest

import (
	_ "embed"
	"strconv"

	"github.com/chromedp/chromedp"
)

//go:embed click.js
var clickScript string

// click waits until the element that a script finds is in view and uncovered, and
// clicks it in that same step. A click by coordinates misses whenever a late answer
// from the server moves the element between the aim and the release.
func click(find string) chromedp.Action[chromedp.Void] {
	return until(clickScript, "clickIfReady("+find+")")
}

// until waits in the page for a condition. chromedp's own Poll can still hold
// the script context of the page before.
func until(definitions, condition string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void](`(async () => {`+definitions+`
		while (!(`+condition+`)) await new Promise(again => setTimeout(again, 20));
	})()`, chromedp.EvalAwaitPromise)
}

func press(text string) chromedp.Action[chromedp.Void] {
	path := strconv.Quote(`(//a | //button)[normalize-space() = "` + text + `"]`)
	return click("document.evaluate(" + path +
		", document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue")
}
