package native_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

const forbidAll = "User-agent: *\nDisallow: /"

func TestForbiddenAddressesAreNeitherFetchedNorCounted(t *testing.T) {
	r := setup(t)
	r.config.UserAgent, r.job.Settings.MaxDocuments = "Mozilla/5.0 (compatible; nk/1)", 2
	elsewhere := r.serve(pages{"/robots.txt": "User-agent: nk\nDisallow: /no"})
	s := r.serve(pages{
		"/robots.txt": "-> " + elsewhere.URL + "/robots.txt",
		"/":           "<a href=no1><a href=no2><a href=yes>", "/yes": "",
	})
	result := r.crawl(s.URL)
	assert.Equal(t, list("/ /yes"), s.asked())
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, crawl.Failure{URL: s.URL + "/no1", Cause: crawl.CauseRobots}, result.Failures[0])
	assert.Contains(t, r.archive, "Disallow: /no")
}

func TestRobotsCanForbidASeed(t *testing.T) {
	r := setup(t)
	forbidding := r.serve(pages{"/robots.txt": forbidAll})
	failing := r.serve(pages{}.with("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	r.crawl(forbidding.URL, failing.URL)
	assert.Equal(t, crawl.RobotsForbid, r.results[0].Stop)
	assert.Equal(t, crawl.RobotsForbid, r.results[1].Stop)
	assert.Contains(t, r.results[1].Detail, "503")
	assert.Empty(t, append(forbidding.asked(), failing.asked()...))
}

func TestRobotsCanBeIgnored(t *testing.T) {
	r := setup(t)
	r.job.Settings.Robots = crawl.Ignore
	s := r.serve(pages{"/robots.txt": forbidAll, "/": ""})
	assert.Equal(t, crawl.Finished, r.crawl(s.URL).Stop)
}

// tickers is how many timers a crawl has while no host rests.
const tickers = 2

func TestEachHostRestsBetweenRequestsWhileOthersGoOn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		delay  time.Duration
		robots string
	}{
		"by setting":     {5 * time.Second, "User-agent: *\nCrawl-delay: 1"},
		"by Crawl-delay": {0, "User-agent: *\nCrawl-delay: 5"},
	} {
		t.Run(name, func(t *testing.T) {
			r := setup(t)
			r.job.Settings.Delay = c.delay
			content := pages{"/robots.txt": c.robots, "/": "<a href=a><a href=b>", "/a": "<img src=i>"}
			sites := []*site{r.serve(content), r.serve(content)}
			for _, s := range sites {
				r.seed(weburl.Prefix, s.URL)
			}
			done := r.start(t.Context())

			// A page's embeds go before the next page.
			order := list("/ /a /i /b")
			for i := range order {
				for _, step := range []time.Duration{5*time.Second - 1, 1} {
					require.NoError(t, r.clock.BlockUntilContext(t.Context(), tickers+len(sites)))
					for _, s := range sites {
						assert.Equal(t, order[:i], append([]string{}, s.asked()...))
					}
					r.clock.Advance(step)
				}
			}
			require.NoError(t, <-done)
		})
	}
}
