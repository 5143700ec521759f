// Package crawltest holds the tests that every crawler backend must pass, and a sink for more.
package crawltest

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Maker makes the backend under test.
type Maker func(outside.Config) crawl.Backend

// Rig runs a job on a backend that can reach only the test's own sites, and is its sink.
type Rig struct {
	Config outside.Config
	Job    crawl.Job
	// OnReport is called with each report, unless it is nil.
	OnReport func([]crawl.Result)

	// These hold all that was kept.
	Results []crawl.Result
	Records []Record
	Lines   []crawl.Line

	t       *testing.T
	maker   Maker
	journal []byte
}

// New makes a rig whose job has no delay.
func New(t *testing.T, engine crawl.Engine, maker Maker) *Rig {
	r := &Rig{t: t, maker: maker, Job: crawl.Job{Name: "test", Settings: crawl.DefaultSettings()}}
	r.Config = outside.Config{Clock: clockwork.NewRealClock(), WorkDir: t.TempDir()}
	r.Job.Settings.Engine, r.Job.Settings.Delay = engine, 0
	return r
}

// Serve starts a site that may be reached, and gives its origin.
func (r *Rig) Serve(site http.Handler) string { return r.Allow(httptest.NewServer(site)) }

// Allow is Serve for a server that has been started.
func (r *Rig) Allow(server *httptest.Server) string {
	r.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.Config.Guard = r.Config.Guard.With(reach.Endpoint(server.Listener.Addr()))
	return server.URL
}

// Seed adds seeds with the scope of a prefix.
func (r *Rig) Seed(addresses ...string) {
	for _, address := range addresses {
		scope := weburl.Scope{Kind: weburl.Prefix, URL: weburl.MustParse(address)}
		r.Job.Seeds = append(r.Job.Seeds, scope)
	}
}

// Run enters a new backend, as a new worker would.
func (r *Rig) Run(ctx context.Context) error {
	job := r.Job
	if job.Checkpoint != nil {
		job.Journal = bytes.NewReader(r.journal)
	}
	return r.maker(r.Config).Run(ctx, job, r)
}

// Crawl runs the job to its end with more seeds, and gives the first result.
func (r *Rig) Crawl(seeds ...string) crawl.Result {
	r.t.Helper()
	r.Seed(seeds...)
	require.NoError(r.t, r.Run(r.t.Context()))
	return r.Results[0]
}

// Report implements crawl.Sink.
func (r *Rig) Report(_ context.Context, results []crawl.Result) {
	if r.OnReport != nil {
		r.OnReport(results)
	}
}

// SeedHost adds a seed with the scope of its host.
func (r *Rig) SeedHost(address string) weburl.Scope {
	scope := weburl.Scope{Kind: weburl.Host, URL: weburl.MustParse(address)}
	r.Job.Seeds = append(r.Job.Seeds, scope)
	return scope
}
