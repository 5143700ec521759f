package native_test

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestLinksStayInScopeAndEmbedsComeFromAnywhere(t *testing.T) {
	r := setup(t)
	other := r.serve(pages{"/a.css": `p{background:url(bg)}`, "/bg": "-> /bg2", "/bg2": ""})
	own := r.serve(pages{
		"/blog/index.html": `<a href=a><a href=A><a href=out><a href=/blog2><img src=/logo>` +
			`<link rel=stylesheet href=` + other.URL + `/a.css><a href=` + other.URL + `/page>`,
		"/blog/a":   `<a href=index.html#top>`,
		"/blog/out": "-> /elsewhere",
		"/logo":     "",
	})
	result := r.crawl(own.URL + "/blog/index.html")

	assert.ElementsMatch(t, list("/blog/index.html /blog/a /blog/A /blog/out /logo"), own.asked())
	assert.ElementsMatch(t, list("/a.css /bg /bg2"), other.asked())
	assert.ElementsMatch(t, append(own.asked(), other.asked()...), r.captured())
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.EqualValues(t, 8, result.Documents)
	assert.Equal(t, map[int]int64{200: 5, 302: 2, 404: 1}, result.Statuses)
	missing := crawl.Failure{URL: own.URL + "/blog/A", Cause: crawl.CauseStatus, Status: 404}
	assert.Equal(t, []crawl.Failure{missing}, result.Failures)
	assert.WithinDuration(t, r.clock.Now(), result.CapturedAt, 1000)
	assert.Contains(t, r.log, "\t200\t0\t"+own.URL+"/logo\tembed\t"+own.URL+"/blog/index.html\t")

	left, err := os.ReadDir(r.config.WorkDir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestLinksAreFoundInAChunkedAndCompressedPage(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{}.with("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", "text/html")
		assert.NoError(t, http.NewResponseController(w).Flush())
		zip := gzip.NewWriter(w)
		fmt.Fprint(zip, "<a href=a>")
		assert.NoError(t, zip.Close())
	}))
	r.crawl(s.URL)
	assert.Equal(t, list("/ /a"), r.captured())
	assert.Contains(t, r.archive, "Transfer-Encoding: chunked\r\n")
}

func TestEmbedsAndRedirectsCostNoHop(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxHops = 1
	s := r.serve(pages{
		"/": "<iframe src=frame></iframe>", "/frame": "<a href=a>", "/a": "-> /b",
		"/b": `<meta http-equiv=refresh content="0;url=c">`, "/c": "<img src=i><a href=far>",
	})
	assert.Equal(t, crawl.HopLimit, r.crawl(s.URL).Stop)
	assert.Equal(t, list("/ /frame /a /b /c /i"), s.asked())
}

func TestLimitsThatAreJustMetStopNothing(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxHops, r.job.Settings.MaxDocuments = 1, 2
	s := r.serve(pages{"/": "<a href=a>", "/a": "<a href=/>"})
	assert.Equal(t, crawl.Finished, r.crawl(s.URL).Stop)
}

func TestAnEndlessSiteStopsAtTheDocumentLimit(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxDocuments = 25
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><a href=a/><a href=b/><a href=c/>")
	}))
	result := r.crawl(s.URL)
	assert.Equal(t, crawl.DocumentLimit, result.Stop)
	assert.EqualValues(t, 25, result.Documents)
	assert.Len(t, s.asked(), 25)
	assert.Zero(t, result.Queued)
}

func TestAPageInPlaceOfEveryImageLeadsNowhere(t *testing.T) {
	r := setup(t)
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><img src=img/logo>")
	}))
	assert.EqualValues(t, 6, r.crawl(s.URL).Documents)
}

func TestASeedKeepsItsScopeOnTheWayToHTTPSAndWWW(t *testing.T) {
	r := setup(t)
	secure := pages{"/d/a": "<a href=b><a href=/out>"}
	tls := strings.Replace(r.serveWith(httptest.NewTLSServer, secure).URL, "127.0.0.1", "%s", 1)
	secure["/d/"] = "-> " + fmt.Sprintf(tls, "www.obec.localhost") + "/d/a"
	plain := r.serve(pages{"/d/": "-> " + fmt.Sprintf(tls, "obec.localhost") + "/d/"})

	result := r.crawl(strings.Replace(plain.URL, "127.0.0.1", "obec.localhost", 1) + "/d/")
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, list("/d/ /d/ /d/a /d/b"), r.captured())
}

func TestASeedThatMovedGetsItsLandingPageOnly(t *testing.T) {
	r := setup(t)
	other := r.serve(pages{"/new": "<img src=logo><a href=more>"})
	result := r.crawl(r.serve(pages{"/": "-> " + other.URL + "/new"}).URL)
	assert.Equal(t, crawl.Moved, result.Stop)
	assert.Contains(t, result.Detail, other.URL+"/new")
	assert.Equal(t, list("/new /logo"), other.asked())
}

func TestOverlappingSeedsEachCountWhatIsFetchedOnce(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{
		"/": "<img src=/logo><a href=/d/>", "/d/": "<img src=/logo><a href=a>", "/d/a": "",
	})
	r.seed(weburl.Page, s.URL+"/d/")
	r.crawl(s.URL+"/d/", s.URL, s.URL)

	for i, documents := range []int64{2, 3, 4, 4} {
		assert.Equal(t, documents, r.results[i].Documents, i)
		assert.Equal(t, crawl.Finished, r.results[i].Stop, i)
		assert.NotZero(t, r.results[i].CapturedAt, i)
	}
	assert.ElementsMatch(t, list("/ /logo /d/ /d/a"), s.asked())
}
