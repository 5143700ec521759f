// Package native is the built-in crawler. It speaks HTTP/1.1 itself, so that
// its archive files hold the very bytes that were sent and received.
package native

import (
	"context"
	"errors"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/reach"
)

// DefaultUserAgent is how the crawler introduces itself unless told otherwise.
const DefaultUserAgent = "Mozilla/5.0 (compatible; waadmin)"

// Config is what all of a crawler's jobs share.
type Config struct {
	Guard reach.Guard
	Clock clockwork.Clock
	// WorkDir holds files until the sink has kept them.
	WorkDir   string
	UserAgent string
}

// Crawler is the native crawl.Backend. It can run many jobs at once.
type Crawler struct{ config Config }

// New returns a crawler.
func New(config Config) *Crawler { return &Crawler{config: config} }

// Run implements crawl.Backend.
func (c *Crawler) Run(context.Context, crawl.Job, crawl.Sink) error {
	return errors.ErrUnsupported
}
