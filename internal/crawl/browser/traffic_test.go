package browser_test

import (
	"fmt"
	"image/jpeg"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/chromium"
)

// The addresses are put together by scripts, so that no search of the source finds them.
const everyKindOfRequest = `<iframe src="/frame"></iframe><script>
	const at = (name) => ["", "x", name].join("/");
	new Worker(at("worker") + ".js");
	navigator.serviceWorker.register(at("service") + ".js");
	(async () => {
		const posted = await fetch(at("post"), {method: "POST", body: "q=1"});
		const part = await fetch(at("film") + ".mp4", {headers: {Range: "bytes=2-4"}});
		document.body.append(await posted.text(), " ", part.status, " ", await part.text());
	})();
</script>`

func TestAllThatAPageLoadsIsRecordedOverHTTPS(t *testing.T) {
	r := setup(t, crawl.Browser)
	const fetches = `fetch(["", "x", %q].join("/"))`
	site := r.Allow(httptest.NewTLSServer(pages{
		"/": everyKindOfRequest, "/frame": "<script>" + fmt.Sprintf(fetches, "of-frame") + "</script>",
		"/x/worker.js":  fmt.Sprintf(fetches, "of-worker"),
		"/x/service.js": "oninstall = (e) => e.waitUntil(" + fmt.Sprintf(fetches, "of-service") + ")",
		"/x/of-frame":   "1", "/x/of-worker": "2", "/x/of-service": "3", "/x/film.mp4": "0123456789",
	}.With("POST /x/post", func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		fmt.Fprintf(w, "posted %s", body)
	})))
	result := r.Crawl(site + "/")

	assert.Subset(t, r.Captured(site), []string{"/x/of-frame", "/x/of-worker", "/x/of-service"})
	assert.Equal(t, "posted q=1", r.Last(site+"/x/post").Body)
	assert.Equal(t, "0123456789", r.Last(site+"/x/film.mp4").Body,
		"a range is stored as the whole file")
	assert.Contains(t, textOf(r, site+"/"), "posted q=1 206 234")
	assert.EqualValues(t, 1, result.Shown)
	picture, err := jpeg.DecodeConfig(strings.NewReader(r.Last(warc.ViewPrefix + site + "/").Body))
	require.NoError(t, err)
	assert.Equal(t, chromium.Width, picture.Width)
}

func TestAPageGetsPastNeitherTheGuardNorRobotsNorARule(t *testing.T) {
	r := setup(t, crawl.Browser)
	refused := httptest.NewUnstartedServer(pages{})
	refused.Config.ConnState = func(net.Conn, http.ConnState) { t.Error("the guard was passed") }
	refused.Start()
	defer refused.Close()
	site := r.Serve(pages{"/robots.txt": "User-agent: *\nDisallow: /no/robots", "/": `<script>
		const host = "` + refused.Listener.Addr().String() + `";
		fetch("http://" + host); fetch("https://" + host); new WebSocket("ws://" + host);
		navigator.sendBeacon("http://" + host, "x"); open("http://" + host);
		for (const name of ["robots", "rule"]) fetch(["", "no", name].join("/"));
	</script>`}.With("/no/", func(_ http.ResponseWriter, req *http.Request) {
		t.Error(req.URL, "was asked for")
	}))
	r.Job.Settings.Exclude = []string{"*/no/rule"}
	assert.Equal(t, crawl.Finished, r.Crawl(site+"/").Stop)
	assert.Equal(t, "private-address", r.Line(refused.URL+"/").Status)
}

func TestTheMixedEngineShowsOnlyThePagesThatNeedScripts(t *testing.T) {
	r := setup(t, crawl.Mixed)
	article := `<script src="/idle.js"></script><p>` + strings.Repeat("Plain words. ", 30)
	site := r.Serve(pages{
		"/":    `<a href="/app">app</a><a href="/a/1">1</a><a href="/a/2">2</a><a href="/a/3">3</a>`,
		"/a/1": article, "/a/2": article, "/a/3": article, "/idle.js": "", "/built/1": "Found",
		"/app": `<div id="root"></div><script>
			root.append(Object.assign(document.createElement("a"), {href: ["", "built", 1].join("/")}))
		</script>`,
	})
	result := r.Crawl(site + "/")
	assert.Contains(t, r.Captured(site), "/built/1")
	assert.EqualValues(t, 2, result.Shown, "the app, and one article to try its script")
}

func TestAPopUpIsFollowedAndWhatStaysOpenLeavesATrace(t *testing.T) {
	r := setup(t, crawl.Browser)
	site := r.Serve(pages{"/popped": "Popped", "/": `<script>
		for (const name of ["stream", "silent"]) new EventSource(["", "open", name].join("/"));
		open(["", "popped"].join("/"));
	</script>`}.With("/open/", func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/open/stream" {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: 1\n\n")
			assert.NoError(t, http.NewResponseController(w).Flush())
		}
		<-req.Context().Done()
	}))
	assert.Equal(t, crawl.Finished, r.Crawl(site+"/").Stop)

	assert.Equal(t, "Popped", textOf(r, site+"/popped"))
	assert.Equal(t, "data: 1\n\n", r.Last(site+"/open/stream").Body)
	assert.Contains(t, r.Last(site+"/open/stream").Heads, "WARC-Truncated time")
	assert.Contains(t, r.Line(site+"/open/silent").Note, "still open")
}

func TestASiteIsAskedForItsIconOnceWhateverItAnswers(t *testing.T) {
	r := setup(t, crawl.Browser)
	var asked atomic.Int64
	site := r.Serve(pages{"/": `<a href="/1">1</a><a href="/2">2</a>`, "/1": "One", "/2": "Two"}.
		With("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) {
			asked.Add(1)
			fmt.Fprint(w, "<html>There is no such page.")
		}))
	r.Crawl(site + "/")
	assert.LessOrEqual(t, asked.Load(), int64(1))
}
