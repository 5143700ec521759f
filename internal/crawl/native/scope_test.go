package native_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (s *site) named(host string) string { return strings.Replace(s.URL, "127.0.0.1", host, 1) }

func TestExtraHopsLeadBeyondTheScopeAndBack(t *testing.T) {
	r := setup(t)
	r.job.Settings.ExtraHops = 2
	s := r.serve(pages{
		"/in/": "<a href=/1><a href=exit>", "/1": "<a href=/2>", "/in/exit": "-> /x1",
		"/2": "<a href=/3><a href=/in/back><img src=/i>", "/x1": "<a href=/x2>", "/x2": "<a href=/x3>",
	})
	assert.Equal(t, crawl.Finished, r.crawl(s.URL+"/in/").Stop)
	assert.ElementsMatch(t, list("/in/ /1 /2 /i /in/back /in/exit /x1 /x2"), s.asked())
}

func TestIncludeWidensTheScopeAndExcludeBeatsAll(t *testing.T) {
	r := setup(t)
	shy := r.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("an excluded site was asked")
	}))
	s := r.serve(pages{
		"/robots.txt": "-> " + shy.URL + "/robots.txt", "/go": "-> " + shy.URL,
		"/in/":    "<a href=/more/a><a href=/out><a href=exit><img src=" + shy.URL + "/i>",
		"/more/a": "<a href=b><a href=print/b><img src=print/i>", "/in/exit": "-> /in/print/c",
	})
	r.job.Settings.Include = []string{s.URL + "/more"}
	r.job.Settings.Exclude = []string{shy.URL, "*/print/*"}
	r.crawl(s.URL+"/in/", shy.URL, s.URL+"/go")

	assert.ElementsMatch(t, list("/in/ /in/exit /more/a /more/b /go"), s.asked())
	assert.Equal(t, []crawl.Stop{crawl.Finished, crawl.Excluded, crawl.Excluded}, r.stops())
	assert.Contains(t, r.results[1].Detail, shy.URL)
}

func TestNoRuleTurnsOffRobots(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{"/robots.txt": "User-agent: *\nDisallow: /", "/": ""})
	r.job.Settings.Exclude = []string{"*.txt"}
	assert.Equal(t, crawl.RobotsForbid, r.crawl(s.URL).Stop)
}

func TestAKeywordBringsInOneOutsidePage(t *testing.T) {
	r := setup(t)
	r.job.Settings.Keywords = []string{"Velká voda", "povodeň"}
	other := r.serve(pages{"/velka-voda": "<img src=i><a href=povoden2>"})
	home := "<meta charset=utf-8><base href=" + other.URL + ">" +
		"<a href=velka-voda></a><a href=a>POVODEŇ</a><a href=Povode%C5%88></a><a href=b>voda</a>"
	r.crawl(r.serve(pages{"/": home}).URL)
	assert.ElementsMatch(t, list("/velka-voda /i /a /Povode%C5%88"), other.asked())
}

func TestSameServerTakesInTheHostsAtTheSeedsAddress(t *testing.T) {
	r := setup(t)
	r.job.Settings.SameServer = true
	far := r.serveWith(func(h http.Handler) *httptest.Server {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.2:0")
		require.NoError(t, err)
		server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: h}}
		server.Start()
		return server
	}, pages{})
	near := r.serve(pages{"/": "<a href=a>", "/a": "-> /b", "/b": "<img src=" + far.URL + "/i>"})
	s := r.serve(pages{"/d/": fmt.Sprintf("<a href=%s><a href=%s/i><a href=%[2]s/no><a href=/out>",
		near.named("near.localhost"), far.URL)})

	result := r.crawl(s.URL + "/d/")
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.EqualValues(t, 5, result.Documents)
	assert.Equal(t, list("/ /a /b"), near.asked())
	assert.Equal(t, list("/i"), far.asked())
}

func TestAWholeSiteIsAskedForItsSitemaps(t *testing.T) {
	r := setup(t)
	sitemap := func(address string) string {
		return "<urlset><url><loc>" + address + "</loc></url></urlset>"
	}
	content := pages{"/robots.txt": "Sitemap: /named.xml", "/": "", "/d/": "", "/a": "", "/b": ""}
	s, bare := r.serve(content), r.serve(pages{"/": ""})
	content["/sitemap.xml"], content["/named.xml"] = sitemap(s.URL+"/a"), sitemap(s.URL+"/b")
	r.seed(weburl.Host, s.URL)
	r.seed(weburl.Host, bare.URL)
	r.crawl(s.URL + "/d/")

	assert.ElementsMatch(t, list("/ /d/ /named.xml /a /b"), s.asked())
	for i, documents := range []int64{4, 1, 1} {
		assert.Equal(t, map[int]int64{200: documents}, r.results[i].Statuses, i)
		assert.Zero(t, r.results[i].Failed, i)
	}
}

func TestAWrongGuessIsNoFailure(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{"/": `<script>load("/img/a.png", "/img/b.png")</script>`, "/img/a.png": ""})
	result := r.crawl(s.URL)
	assert.Equal(t, map[int]int64{200: 2, 404: 1}, result.Statuses)
	assert.Zero(t, result.Failed)
}

func TestATrapIsEscapedAndReported(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxHops = 100
	result := r.crawl(r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><a href=again/>")
	})).URL)
	assert.Equal(t, crawl.Finished, result.Stop)
	require.Len(t, result.Traps, 1)
	assert.Equal(t, "repeating-path", result.Traps[0].Kind)
	assert.EqualValues(t, 1, result.Traps[0].Skipped)
}
