package crawl

import (
	"context"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Viewer is a backend that can show one page without a crawl, and stores nothing of it.
type Viewer interface {
	View(ctx context.Context, u weburl.URL, job Job) (Sight, error)
}

// Sight is what a browser made of a page.
type Sight struct {
	// Text is what the page said in the end.
	Text string
	// Before and After are JPEG pictures from either side of the behaviours. Either may be nil.
	Before, After []byte
	Links         []links.Link
	// Loaded lists what the page asked for.
	Loaded []weburl.URL
	Deeds  []Deed
	State  State
}
