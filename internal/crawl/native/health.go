package native

import (
	"context"

	"github.com/waadmin/waadmin/internal/crawl"
)

// Health implements crawl.Backend.
func (c *Crawler) Health(context.Context) []crawl.Health {
	browsing := crawl.Health{Engine: crawl.Browser, Jobs: int(c.browserJobs.Load())}
	if c.version.Load() == nil {
		b := c.newBrowser(c.config.UserAgent)
		defer b.Close()
		if version, err := b.Version(); err != nil {
			browsing.Trouble = err.Error()
		} else {
			c.version.Store(&version)
		}
	}
	if version := c.version.Load(); version != nil {
		browsing.Version = *version
	}
	if c.withoutSandbox.Load() {
		browsing.Warning = "no_sandbox"
	}
	return []crawl.Health{{Engine: crawl.Native, Jobs: int(c.plainJobs.Load())}, browsing}
}
