package browsertrix_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browsertrix"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/warc"
)

func withStandIn(c outside.Config) crawl.Backend {
	command := browsertrix.Command{must(os.Executable()), standInWord}
	return browsertrix.New(browsertrix.Config{Config: c, Command: command})
}

func TestBrowsertrixPassesTheSuite(t *testing.T) {
	t.Parallel()
	crawltest.Suite(t, crawl.Browsertrix, withStandIn)
}

func TestAProfileAndABehaviourArePassedOnAndTheCookiesTakenOut(t *testing.T) {
	t.Parallel()
	const session, renewed = "K7Q2M9X4B8N1V5C3", "Z3W6R1T8Y5U2P9L4"
	r := crawltest.New(t, crawl.Browsertrix, withStandIn)
	site := r.Serve(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: renewed})
		fmt.Fprint(w, "Welcome ", req.Header.Get("Cookie"), " ", req.Header["Behaviour"])
	}))
	scope := r.SeedHost(site + "/")
	r.Job.Profile = &crawl.Profile{
		Sites: []string{scope.URL.Site()}, Browsertrix: []byte("session=" + session),
	}
	r.Job.Behaviours = []crawl.Behaviour{
		{Scope: scope, Browsertrix: "class A {}"},
		{Scope: scope, Browsertrix: "{}"},
		{Scope: scope, Script: "ours"},
	}
	r.Crawl()
	page := r.Last(site + "/")
	assert.Equal(t, "Welcome session=xxxxxxxxxxxxxxxx [.js class A {} .json {}]", page.Body)
	assert.Contains(t, page.Heads, warc.ProfiledField)
	assert.NotContains(t, r.Everything(), session)
	assert.NotContains(t, r.Everything(), renewed)
}

func TestExitCodesAreToldApartAndNoFileIsLost(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		"14": "byte-limit", "15": "time-limit", "18": "rate limited",
		"3":  "exited with 3: its disk is full: Told to quit",
		"10": "exited with 10: its browser crashed", "99": "exited with 99: no known cause",
	} {
		r := crawltest.New(t, crawl.Browsertrix, withStandIn)
		site := r.Serve(crawltest.Chain(3).With("/1", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Exit", code)
		}))
		r.SeedHost(site + "/0")
		err := r.Run(t.Context())
		assert.Contains(t, fmt.Sprint(r.Results[0].Stop, err), want)
		assert.Contains(t, r.Captured(site), "/0", code)
	}
}

func TestWithoutItsProgramAJobWaitsAndTheEngineSaysWhy(t *testing.T) {
	t.Parallel()
	var backend crawl.Backend
	r := crawltest.New(t, crawl.Browsertrix, func(c outside.Config) crawl.Backend {
		backend = browsertrix.New(browsertrix.Config{Config: c, Command: []string{"/no/such/crawler"}})
		return backend
	})
	r.Seed("http://127.0.0.1/")
	var waits crawl.NotNow
	require.ErrorAs(t, r.Run(t.Context()), &waits)
	assert.Equal(t, crawl.EngineMissing, waits.Reason)
	assert.Contains(t, backend.Health(t.Context())[0].Trouble, "/no/such/crawler")
}
