package crawltest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
)

// Suite runs what every backend must do, each test with a rig of its own.
func Suite(t *testing.T, engine crawl.Engine, maker Maker) {
	for name, test := range map[string]func(*testing.T, *Rig){
		"a site is captured within its scope":       capturesASite,
		"each seed has its own limits":              limitsEachSeed,
		"a seed that fails says why":                explainsFailures,
		"nothing is dialled that the guard refuses": passesTheGuard,
		"a stopped job goes on under a new rule":    resumes,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, New(t, engine, maker))
		})
	}
}

func capturesASite(t *testing.T, r *Rig) {
	pages := Pages{
		"/robots.txt": "User-agent: *\nDisallow: /site/private",
		"/site/old":   "-> /site/",
		"/site/": page(`<img src="/logo.svg"><a href="next">next</a><a href="gone">gone</a>
			<a href="private">private</a><a href="print/1">print</a><a href="/outside">outside</a>`),
		"/site/next": page("Další stránka"), "/logo.svg": "<svg/>",
		"/site/private": "forbidden", "/site/print/1": "excluded", "/outside": "out of scope",
	}
	var agent atomic.Value
	site := r.Serve(pages.With("/site/next", func(w http.ResponseWriter, req *http.Request) {
		agent.Store(req.UserAgent())
		pages.ServeHTTP(w, req)
	}))
	// Spring would evaluate this.
	r.Job.Settings.Contact = "https://library.example/#{6*7}?a=1&b=2"
	r.Job.Settings.Exclude = []string{"*/print/*"}
	result := r.Crawl(site + "/site/")

	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, []string{"/logo.svg", "/site/", "/site/next"}, r.Captured(site))
	assert.Equal(t, pages["/site/next"], r.Last(site+"/site/next").Body)
	assert.EqualValues(t, 3, result.Statuses[http.StatusOK])
	assert.Equal(t, site+"/site/", result.Landing.String())
	assert.False(t, result.CapturedAt.IsZero())
	assert.ElementsMatch(t, []crawl.Failure{
		{URL: site + "/site/gone", Cause: crawl.CauseStatus, Status: http.StatusNotFound},
		{URL: site + "/site/private", Cause: crawl.CauseRobots},
	}, result.Failures)
	logo := r.Line(site + "/logo.svg")
	assert.Equal(t, []string{"200", "embed", site + "/site/"},
		[]string{logo.Status, logo.Why, logo.Via})
	assert.Contains(t, agent.Load(), r.Job.Settings.Contact)
}

func limitsEachSeed(t *testing.T, r *Rig) {
	few, near := r.Serve(Chain(9)), r.Serve(Chain(9))
	r.Job.Settings.Overrides = []crawl.Override{
		{Scope: r.SeedHost(few + "/0"), Limits: crawl.Limits{MaxDocuments: new(int64(2))}},
		{Scope: r.SeedHost(near + "/0"), Limits: crawl.Limits{MaxHops: new(1)}},
	}
	r.Crawl()
	assert.Equal(t, []crawl.Stop{crawl.DocumentLimit, crawl.HopLimit}, r.stops())
	assert.Contains(t, r.Captured(few), "/0")
	assert.LessOrEqual(t, len(r.Captured(few)), 2)
	assert.Equal(t, []string{"/0", "/1"}, r.Captured(near))
}

func explainsFailures(t *testing.T, r *Rig) {
	elsewhere := r.Serve(Pages{"/": page("The new site")})
	site := r.Serve(Pages{
		"/robots.txt": "User-agent: *\nDisallow: /closed", "/moved/": "-> " + elsewhere + "/",
	})
	r.Job.Dropped = map[int]crawl.Stop{3: crawl.NoContract}
	r.Job.Settings.Exclude = []string{"*/never/"}
	r.Crawl(site+"/missing/", site+"/closed/", site+"/moved/", site+"/dropped/", site+"/never/")
	assert.Equal(t, []crawl.Stop{
		crawl.SeedError, crawl.RobotsForbid, crawl.Moved, crawl.NoContract, crawl.Excluded,
	}, r.stops())
	assert.Equal(t, []string{"/"}, r.Captured(elsewhere))
	assert.Zero(t, r.Last(site+"/dropped/"))
}

func passesTheGuard(t *testing.T, r *Rig) {
	refused := httptest.NewUnstartedServer(Pages{})
	refused.Config.ConnState = func(net.Conn, http.ConnState) { t.Error("the guard was passed") }
	refused.Start()
	defer refused.Close()
	site := r.Serve(Pages{"/": page(`<img src="` + refused.URL + `/a.png">`)})
	r.Job.Settings.Robots = crawl.Ignore
	r.Crawl(site+"/", refused.URL+"/")
	assert.Equal(t, []crawl.Stop{crawl.Finished, crawl.PrivateAddress}, r.stops())
}

func resumes(t *testing.T, r *Rig) {
	ctx, stop := context.WithCancel(t.Context())
	pages, release := Chain(5), make(chan struct{})
	var firstPages atomic.Int64
	site := r.Serve(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/0":
			firstPages.Add(1)
		case "/2":
			stop()
			select {
			case <-release:
			case <-req.Context().Done():
			}
		}
		pages.ServeHTTP(w, req)
	}))
	r.SeedHost(site + "/0")
	require.ErrorIs(t, r.Run(ctx), context.Canceled)
	assert.Empty(t, r.Results[0].Stop)
	assert.Subset(t, r.Captured(site), []string{"/0", "/1"})

	close(release)
	r.Job.Settings.Exclude = []string{"*/4"}
	result := r.Crawl()
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, []string{"/0", "/1", "/2", "/3"}, r.Captured(site))
	assert.EqualValues(t, 4, result.Statuses[http.StatusOK])
	assert.EqualValues(t, 1, firstPages.Load())
}
