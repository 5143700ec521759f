package reader_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/views/ui"
)

func dated(day string) string { return "WARC-Date: " + day + "T10:00:00Z" }

// versions has a page that changed once, and whose capture of 2023 is taken down.
func versions(t *testing.T) (ui.Sites, *apptest.Client) {
	t.Parallel()
	e := apptest.New(t)
	e.Archived(
		warctest.Page("http://a.cz/blog", "<title>Old</title>", dated("2021-03-01")),
		warctest.Revisit(
			"http://a.cz/blog", "http://a.cz/blog", "<title>Old</title>", dated("2022-03-01"),
		),
		warctest.Page("https://a.cz/blog", "<title>Nový</title>", dated("2022-09-01")),
		warctest.Page("https://a.cz/blog", "unlawful", dated("2023-03-01")),
		warctest.Page("https://a.cz/blog", "<title>Nový</title>", dated("2024-03-01")),
		warctest.Page("http://a.cz/blog/first", ""), warctest.Page("http://a.cz/blog2", ""),
		warctest.Reply("http://img.a.cz/a.png", "image/png", ""), warctest.Page("http://a-b.cz/", ""),
	)
	e.Contract(apptest.Terms("a.cz"))
	e.Catalogue(e.Accepted("a.cz"), dublincore.Published)
	e.TakeDown(access.Order{URL: "a.cz/blog", From: "2023-01-01", Until: "2023-12-31"})
	return e.StartSites(app.Exposure{}), apptest.NewClient(t)
}

func TestTheCDXAPIAnswersAsPywbsClientsAsk(t *testing.T) {
	at, client := versions(t)
	const years = "url=a.cz/blog&fl=timestamp&output=text"
	for query, want := range map[string]string{
		years:                                                "20210301 20220301 20220901 20240301",
		years + "&from=2022&to=202209":                       "20220301 20220901",
		years + "&sort=reverse&limit=2":                      "20240301 20220901",
		years + "&sort=reverse&to=2021":                      "20210301",
		years + "&sort=closest&closest=202207":               "20220901 20220301 20210301 20240301",
		years + "&closest=20230301&limit=1":                  "20220901",
		years + "&filter=mime:revisit":                       "20220301",
		years + "&filter=!~url:https&filter==statuscode:200": "20210301 20220301",
		years + "&collapse=digest":                           "20210301 20220901",
		years + "&page=0&limit=1":                            "20210301",
		"url=a.cz/blog*&fl=url&from=202405": "http://a.cz/blog/first " +
			"http://a.cz/blog2",
		"url=a.cz/blog/*&fl=url&from=202405":                    "http://a.cz/blog/first",
		"url=a.cz/x&matchType=host&fl=url&limit=1&sort=reverse": "http://a.cz/blog2",
		"url=*.a.cz&fl=urlkey,access&filter=mime:image":         "cz,a,img)/a.png reading-room",
		"url=a.cz&matchType=domain&fl=url&filter=a-b":           "",
		"url=a.cz/nothing":             "",
		"url=a.cz/*&showNumPages=true": `{"blocks":1,"pageSize":5,"pages":1}`,
	} {
		reply := client.Get(at.Replay + "/cdx?output=text&" + query)
		assert.Equal(t, http.StatusOK, reply.Status, query)
		assert.Equal(
			t, want, strings.Join(strings.Fields(strings.ReplaceAll(reply.Body, "100000\n", " ")), " "),
			query,
		)
	}
	assert.Regexp(t, `^cz,a\)/blog2 20240501100000 \{"url": "http://a.cz/blog2", `+
		`"mime": "text/html", `+
		`"status": "200", "digest": "\w{32}", "length": "\d+", "offset": "\d+", "filename": ".+"\}\n$`,
		client.Get(at.Replay+"/cdx?url=a.cz/blog2").Body)
	assert.JSONEq(
		t, `{"status": "200"}`, client.Get(at.Replay+"/cdx?url=a.cz/blog2&output=json&fl=status").Body,
	)

	assert.Equal(t, http.StatusBadRequest, client.Get(at.Replay+"/cdx?url=*.cz").Status)
	assert.Equal(t, http.StatusNotFound, client.Get(at.Replay+"/web/*/*.cz").Status)

	lines := strings.Split(
		client.Get(at.Replay+"/cdx?"+years+"&limit=3&showResumeKey=true").Body, "\n",
	)
	require.Len(t, lines, 6)
	assert.Equal(
		t, "20240301100000\n", client.Get(at.Replay+"/cdx?"+years+"&resumeKey="+lines[4]).Body,
	)
	for _, bad := range []string{
		"url=", "from=x", "limit=-1", "filter=~(", "output=xml", "page=1", "matchType=x",
	} {
		name, _, _ := strings.Cut(bad, "=")
		reply := client.Get(at.Replay + "/cdx?" + strings.TrimPrefix(years+"&"+bad, years+"&url"))
		assert.Equal(t, http.StatusBadRequest, reply.Status, bad)
		assert.Contains(t, reply.Body, name+":", bad)
	}
}

func TestMementoLeadsFromAnAddressAndATimeToItsCapture(t *testing.T) {
	at, client := versions(t)
	client.Header.Set("Accept-Datetime", "Tue, 02 Mar 2021 00:00:00 GMT")
	gate := client.Get(at.Replay + "/web/http://a.cz/blog")
	assert.Equal(t, "/web/20210301100000/http://a.cz/blog", gate.Header.Get("Location"))
	assert.Equal(t, "accept-datetime", gate.Header.Get("Vary"))
	assert.Contains(t, gate.Header.Get("Link"), `<http://a.cz/blog>; rel="original"`)
	assert.Empty(t, gate.Header.Get("Memento-Datetime"))

	memento := client.Get(at.Replay + gate.Header.Get("Location"))
	assert.Equal(t, "Mon, 01 Mar 2021 10:00:00 GMT", memento.Header.Get("Memento-Datetime"))
	assert.Regexp(t, `rel="original".*rel="timegate".*rel="timemap"`, memento.Header.Get("Link"))

	timeMap := client.Get(at.Replay + "/web/timemap/link/http://a.cz/blog")
	assert.Equal(t, "application/link-format", timeMap.Header.Get("Content-Type"))
	assert.Equal(t, []string{
		`rel="original"`, `rel="self"`, `rel="timegate"`,
		`rel="first memento"`, `rel="memento"`, `rel="memento"`, `rel="last memento"`,
	}, regexp.MustCompile(`rel="[^"]*"`).FindAllString(timeMap.Body, -1))

	client.Header.Set("Accept-Datetime", "yesterday")
	assert.Equal(t, http.StatusBadRequest, client.Get(at.Replay+"/web/http://a.cz/blog").Status)
}

func TestTheBarAndTheCalendarPassOverWhatIsBlockedAndMarkAChange(t *testing.T) {
	at, client := versions(t)
	client.Header.Set("Accept-Language", "cs")
	bar := client.Get(at.Replay + "/web/202209/https://a.cz/blog").Body
	for _, link := range []string{
		"/web/20220301100000/", "/web/20240301100000/", "%2Fresources%2F1", "Citovat",
	} {
		assert.Contains(t, bar, link)
	}
	assert.NotContains(t, bar, "/web/2023")
	assert.Contains(
		t, client.Get(at.Replay+"/_wa/cite/web/202209/https://a.cz/blog").Body, "Nový. Online.",
	)

	changed := regexp.MustCompile(`class="day changed" href="/web/(\d{8})`)
	assert.Equal(
		t, "20220901",
		changed.FindStringSubmatch(client.Get(at.Replay + "/web/2022*/a.cz/blog").Body)[1],
	)
	newest := client.Get(at.Replay + "/web/*/a.cz/blog").Body
	assert.NotRegexp(t, changed, newest)
	assert.NotContains(t, newest, "/web/2023")

	missing := client.Get(at.Replay + "/web/2024/a.cz/blog/frost")
	assert.Equal(t, http.StatusNotFound, missing.Status)
	assert.Regexp(t, `/nominate\?url=http.*frost.*a.cz/blog/first.*a.cz/blog2`, missing.Body)
}

func TestAWildcardListsAddressesPageByPage(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var records []string
	for i := range 130 {
		records = append(records, warctest.Page(fmt.Sprintf("http://a.cz/blog?n=%03d", i), ""))
	}
	e.Archived(records...)
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	first := client.Get(at.Replay + "/web/*/a.cz/blog*").Body
	next := regexp.MustCompile(`href="([^"]*_wa_from[^"]*)"`).FindStringSubmatch(first)[1]
	second := client.Get(at.Replay + next).Body
	assert.Equal(
		t, [2]int{101, 31}, [2]int{strings.Count(first, "<tr>"), strings.Count(second, "<tr>")},
	)
	assert.Contains(t, second, "n=100")
}

func TestTheProxyShowsTheReadersDateAndNeverForwards(t *testing.T) {
	at, _ := versions(t)
	client := apptest.ProxyClient(t, at)
	assert.Contains(t, client.Get("https://a.cz/blog").Body, "Nový")
	client.Get("http://waadmin.invalid/date?day=1.4.2021")
	assert.Contains(t, client.Get("https://a.cz/blog").Body, "Old")
	client.Header.Set("Accept-Datetime", "Thu, 01 Sep 2022 00:00:00 GMT")
	assert.Equal(
		t, "Thu, 01 Sep 2022 10:00:00 GMT",
		client.Get("http://a.cz/blog").Header.Get("Memento-Datetime"),
	)
	assert.Equal(
		t, http.StatusUnprocessableEntity, client.Get("http://waadmin.invalid/date?day=soon").Status,
	)

	var requests atomic.Int32
	live := apptest.Website(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		requests.Add(1)
	}))
	for _, address := range []string{live, strings.Replace(live, "http", "https", 1)} {
		assert.Equal(t, http.StatusNotFound, client.Get(address).Status)
	}
	assert.Zero(t, requests.Load())
}

func TestAHeaderWithinATunnelDoesNotMakeTheReadingRoom(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Archived(warctest.Page("https://a.cz/", "closed"))
	client := apptest.ProxyClient(t, e.StartSites(app.Exposure{
		ReadingRoom: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")},
		Proxies:     []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	}))
	client.Header.Set("X-Forwarded-For", "192.0.2.7")
	assert.Equal(t, http.StatusForbidden, client.Get("https://a.cz/").Status)
}

func TestAStaticPageAnswersAQueryThatOnlyItsScriptsRead(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Contract(apptest.Terms("a.cz"))
	e.Archived(warctest.Page("http://a.cz/search.html", ""), warctest.Page("http://a.cz/search", ""),
		warctest.Page("http://a.cz/item.html", ""), warctest.Page("http://a.cz/item.html?q=1", ""))
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	for path, want := range map[string]int{
		"/a.cz/search.html": 200, "id_/a.cz/search.html": 404, "/a.cz/search": 404,
		"/a.cz/item.html": 404,
	} {
		assert.Equal(t, want, client.Get(at.Replay+"/web/2024"+path+"?q=2").Status, path)
	}
}

func TestPagesOfTheCDXAPICountNoBlockedCapture(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var records []string
	for i := range 3001 {
		records = append(records,
			warctest.Page(fmt.Sprint("http://a.cz/b/", i), ""),
			warctest.Page(fmt.Sprint("http://a.cz/c/", i), ""))
	}
	e.Archived(records...)
	e.TakeDown(access.Order{URL: "a.cz/b"})
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	ask := func(query string) string {
		return client.Get(at.Replay + "/cdx?pageSize=1&url=" + query).Body
	}
	assert.Equal(t, ask("a.cz/none/*&showNumPages=true"), ask("a.cz/b/*&showNumPages=true"))
	assert.Contains(t, ask("a.cz/*&showNumPages=true"), `"pages":2`)
	assert.Equal(t, 3000, strings.Count(ask("a.cz/*&page=0"), "\n"))
	assert.Regexp(t, `^cz,a\)/c/999 .*\n$`, ask("a.cz/*&page=1"))
}
