package browser_test

import (
	"log/slog"
	"testing"

	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/warc"
)

type pages = crawltest.Pages

func maker(t *testing.T) crawltest.Maker {
	return func(c outside.Config) crawl.Backend {
		return native.New(native.Config{
			Guard: c.Guard, Clock: c.Clock, WorkDir: c.WorkDir, Chromium: browsertest.Chromium(t),
			Log: slog.New(slog.DiscardHandler),
		})
	}
}

func setup(t *testing.T, engine crawl.Engine) *crawltest.Rig {
	t.Parallel()
	return crawltest.New(t, engine, maker(t))
}

func TestTheBuiltInEnginesPassTheSuite(t *testing.T) {
	t.Parallel()
	for _, engine := range []crawl.Engine{crawl.Native, crawl.Mixed, crawl.Browser} {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			crawltest.Suite(t, engine, maker(t))
		})
	}
}

// textOf is what the browser read on a page.
func textOf(r *crawltest.Rig, address string) string {
	return r.Last(warc.TextPrefix + address).Body
}
