package reader_test

import (
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

// scriptedSite archives a site that makes nearly all of its addresses at run time. Each
// file is captured a second after the last.
func scriptedSite(t *testing.T) *apptest.Env {
	files, second := os.DirFS("testdata/scripted"), 0
	records := []string{
		warctest.Reply(
			"https://cdn.example/list.json?_=1714557600123&page=1", "application/json", "first",
		),
		warctest.Reply(
			"https://cdn.example/list.json?_=1714557600456&page=2", "application/json", "second",
		),
		warctest.Reply(
			"https://cdn.example/feed?callback=jQuery123", "text/javascript", "jQuery123('fed')",
		),
		warctest.Post("https://app.example/api", "application/json", `{"n":1}`, "one"),
		warctest.Post("https://app.example/api", "application/json", `{"n":2}`, "two"),
		warctest.Post("https://app.example/order", "application/x-www-form-urlencoded", "item=7",
			`Ordered`),
	}
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := fs.ReadFile(files, name)
		second++
		records = append(records, warctest.Reply("https://"+strings.TrimSuffix(name, "index.html"),
			mime.TypeByExtension(path.Ext(name)), string(body), fmt.Sprintf(
				"WARC-Date: 2024-05-01T10:00:%02dZ", second,
			)))
		return err
	}))
	e := apptest.New(t)
	e.Archived(records...)
	e.Contract(apptest.Terms("app.example"))
	e.Contract(apptest.Terms("cdn.example"))
	return e
}

func TestASiteBuiltByScriptsReplaysWithNoFailedRequest(t *testing.T) {
	t.Parallel()
	at, browser := scriptedSite(t).StartSites(app.Exposure{}), browsertest.New(t, "en")
	home := at.Replay + "/web/2024/app.example/shop"
	browser.Open(home)
	want := []string{
		"location=app.example,/shop/,https://app.example/shop/,https://app.example", "own=kept",
		"aliases=/shop/,/shop/,true,bare", "selector=1",
		"year=2024", "script=https://app.example/classic.js", `fetch={"a":1}`, "busted=second",
		"post=two",
		"xhr=https://app.example/data.json", "image=loaded", "src=https://cdn.example/dot.svg",
		"markup=loaded", "style=loaded", "jsonp=fed", "link=app.example,/a,../a?b",
		"worker=shared,https://app.example/worker.js,true", "module worker=1", "blob worker=true",
		"message=https://cdn.exampletrue", "blank=loaded", "written=run", "modules=2", "import=3",
		"history=https://app.example/shop/basket",
	}
	browser.Await(fmt.Sprint(`log.innerText.split("\n").length > `, len(want)))
	said := browsertest.Evaluate[string](browser, "log.innerText")
	assert.ElementsMatch(t, want, strings.Split(strings.TrimSpace(said), "\n"))
	assert.Regexp(t, `/web/2024\d{10}/https://app.example/shop/basket$`,
		browsertest.Evaluate[string](browser, "location.href"))
	assert.Empty(t, browser.Troubles())

	for button, next := range map[string]string{
		"Leave": "The next page", "Assign": "The next page", "Order": "Ordered",
		"Jump": "The next page",
	} {
		browser.Open(home)
		browser.AwaitText("history=")
		assert.Equal(t, http.StatusOK, browser.Press(button), button)
		assert.Contains(t, browser.Text(), next, button)
	}
	for _, address := range browser.Requests() {
		assert.Regexp(t, "^(data:|(blob:)?"+at.Replay+"/)", address)
	}
}

func TestNothingReachesTheLiveWebEvenWithoutOurScript(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	live := apptest.Website(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		requests.Add(1)
	}))
	e := apptest.New(t)
	e.Contract(apptest.Terms("a.example"))
	e.Archived(warctest.Page("http://a.example/", strings.ReplaceAll(`<body>
		<img src=LIVE><iframe src=LIVE></iframe>
		<link rel=stylesheet href=LIVE><link rel=prefetch href=LIVE><script src=LIVE></script>
		<video src=LIVE></video><object data=LIVE></object><a href=LIVE>Out</a>
		<form action=LIVE target=x></form><iframe name=x></iframe><script>
		navigator.sendBeacon("LIVE"); document.forms[0].submit();
		const source = new Blob(['fetch("LIVE").catch(() => postMessage(1))']);
		const worker = new Worker(URL.createObjectURL(source));
		worker.onmessage = () => fetch("LIVE").catch(() => document.body.append("refused"));
		</script>`, "LIVE", live)))

	browser := browsertest.New(t, "en")
	browser.Open(e.StartSites(app.Exposure{}).Replay + "/web/2024id_/http://a.example/")
	browser.AwaitText("refused")
	browser.PressInVain("Out")
	browser.AwaitText("ERR_NETWORK_ACCESS_REVOKED")
	assert.Zero(t, requests.Load())
}
