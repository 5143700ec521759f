package browsertest

import (
	"github.com/chromedp/chromedp"
)

// Resize gives the page a window of that many pixels.
func (b *Browser) Resize(width, height int64) {
	b.t.Helper()
	b.do("resize", chromedp.EmulateViewport(width, height))
}

// Photograph gives what the window shows, as a PNG.
func (b *Browser) Photograph() []byte {
	b.t.Helper()
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.check("photograph", err)
	return picture
}

// SignIn enters the staff site at that origin.
func (b *Browser) SignIn(staff, name, password string) {
	b.t.Helper()
	b.Open(staff + "/sign-in")
	b.Set("name", name)
	b.Set("password", password)
	b.load("sign in", click(`document.querySelector("form:has([name=password]) button")`))
}
