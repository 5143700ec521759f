//go:build interop

package interop

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/crawl/heritrix/heritrixtest"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/postgres"
)

func startHeritrix(t *testing.T) *heritrixtest.Engine {
	t.Helper()
	engine := &heritrixtest.Engine{
		Script: "../scripts/heritrix.sh", Dir: t.TempDir(), Port: freePort(t),
	}
	// The quick compiler alone starts sooner.
	engine.JavaOptions = "-Xmx512m -XX:TieredStopAtLevel=1"
	require.NoError(t, engine.Start(context.Background()))
	t.Cleanup(engine.Kill)
	return engine
}

func driving(t *testing.T, addresses ...string) crawltest.Maker {
	return func(c outside.Config) crawl.Backend {
		engines, err := postgres.TryMap(addresses, heritrix.ParseEngine)
		require.NoError(t, err)
		return heritrix.New(heritrix.Config{Config: c, Engines: engines})
	}
}

func waitOf(t *testing.T, err error) crawl.NotNow {
	t.Helper()
	var waits crawl.NotNow
	require.ErrorAs(t, err, &waits)
	return waits
}

func TestHeritrix(t *testing.T) {
	t.Parallel()
	engine := startHeritrix(t)
	roomy := engine.Address + "&capacity=20"
	crawltest.Suite(t, crawl.Heritrix, driving(t, roomy))

	t.Run("another certificate or password is refused", func(t *testing.T) {
		for wrong, cause := range map[string]string{
			strings.Replace(roomy, "sha256=", "sha256=0", 1):   "not the pinned one",
			strings.Replace(roomy, "waadmin:", "waadmin:x", 1): "refuses the name or the password",
		} {
			r := crawltest.New(t, crawl.Heritrix, driving(t, wrong))
			r.Seed("http://127.0.0.1/")
			assert.Contains(t, waitOf(t, r.Run(t.Context())).Detail, cause)
		}
	})
	t.Run("a template is used, and says why it fails", func(t *testing.T) {
		r := crawltest.New(t, crawl.Heritrix, driving(t, roomy))
		r.Job.Template = strings.Replace(heritrix.UsualTemplate, "ExtractorCSS", "NoSuchExtractor", 1)
		r.Seed("http://127.0.0.1/")
		assert.ErrorContains(t, r.Run(t.Context()), "NoSuchExtractor")
	})
	t.Run("the manual is harvested though the worker is killed", func(t *testing.T) {
		t.Parallel()
		harvestWithAKilledWorker(t, roomy)
	})
}

// heldSite is a chain of pages, which calls reached when it is first asked for the third.
func heldSite(r *crawltest.Rig, reached func()) (site string, firstPages *atomic.Int64) {
	pages, once, firstPages := crawltest.Chain(5), sync.OnceFunc(reached), new(atomic.Int64)
	site = r.Serve(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/0":
			firstPages.Add(1)
		case "/2":
			once()
		}
		pages.ServeHTTP(w, req)
	}))
	r.SeedHost(site + "/0")
	r.Job.Settings.Delay = 500 * time.Millisecond
	return site, firstPages
}

// stopAtThirdPage leaves the job with a checkpoint on an engine.
func stopAtThirdPage(t *testing.T, r *crawltest.Rig) (site string, firstPages *atomic.Int64) {
	ctx, stop := context.WithCancel(t.Context())
	site, firstPages = heldSite(r, stop)
	require.ErrorIs(t, r.Run(ctx), context.Canceled)
	return site, firstPages
}

func TestHeritrixGoesOnAfterARestartAndElsewhereAfterALoss(t *testing.T) {
	t.Parallel()
	first, second := startHeritrix(t), startHeritrix(t)
	maker := driving(t, first.Address, second.Address+"&capacity=1")
	whole := strings.Fields("/0 /1 /2 /3 /4")
	restarted := crawltest.New(t, crawl.Heritrix, maker)
	lost := crawltest.New(t, crawl.Heritrix, maker)
	site, firstPages := stopAtThirdPage(t, restarted)
	lostSite, lostFirstPages := stopAtThirdPage(t, lost)

	first.Kill()
	assert.Equal(t, crawl.EngineAway, waitOf(t, restarted.Run(t.Context())).Reason)
	assert.Equal(t, crawl.EngineAway, waitOf(t, lost.Run(t.Context())).Reason)
	lost.Config.Clock = clockwork.NewFakeClockAt(time.Now().Add(time.Hour))
	assert.Equal(t, crawl.Finished, lost.Crawl().Stop)
	assert.Equal(t, whole, lost.Captured(lostSite))
	assert.EqualValues(t, 5, lost.Results[0].Statuses[http.StatusOK])
	assert.EqualValues(t, 2, lostFirstPages.Load(), "it starts again")

	require.NoError(t, first.Start(context.Background()))
	assert.Equal(t, crawl.Finished, restarted.Crawl().Stop)
	assert.Equal(t, whole, restarted.Captured(site))
	assert.EqualValues(t, 1, firstPages.Load(), "it goes on from its checkpoint")
}
