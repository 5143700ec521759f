package reader_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/weburl"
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

func TestAnAddressWhoseCapturesAreHiddenHasNoCalendarAndNoTakedown(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	site := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<h1>For sale</h1>")
	}))
	e.Accepted(site)
	result := e.Harvest(apptest.Definition())[0]
	require.NoError(t, pgx.BeginFunc(t.Context(), e.Config.Pool, func(tx pgx.Tx) error {
		scope := weburl.Scope{Kind: weburl.Host, URL: result.Seed}
		return access.Hide(t.Context(), tx, result.ID, scope, result.CapturedAt, result.CapturedAt)
	}))
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	for _, path := range []string{"/web/2099/", "/web/*/"} {
		assert.Equal(t, http.StatusNotFound, client.Get(at.Replay+path+site).Status, path)
	}

	e.TakeDown(access.Order{URL: site})
	calendar := client.Get(at.Replay + "/web/*/" + site)
	assert.Equal(t, http.StatusUnavailableForLegalReasons, calendar.Status)
}
