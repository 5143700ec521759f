package portal_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
)

func TestReadersFindARecordByWordsAddressAndTerms(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	r := e.Accepted("old.cz", "Žlutý časopis")
	e.Describe(r.Object(), dublincore.Published, apptest.Under("9"), apptest.Saying(
		metadata.ISSN, "0317-8471",
	),
		apptest.Saying(
			metadata.Subject, "Česká poezie",
		), apptest.Saying(metadata.Publisher, "A/B & syn"))
	e.Edit(r, func(in *resources.Details) { in.URL = "moved.cz" })
	e.Catalogue(e.Accepted("b.cz", "Another"), dublincore.Published)

	for _, query := range []string{
		"q=zluty", "q=hudba", "q=03178471", "q=https://www.Moved.cz", "q=moved", "subject=conspectus:9",
		"keyword=" + url.QueryEscape("česká POEZIE"), "publisher=" + url.QueryEscape("A/B & syn"),
	} {
		body := client.Get(at.Portal + "/search?" + query).Body
		assert.Contains(t, body, "Žlutý časopis", query)
		assert.NotContains(t, body, "Another", query)
	}
	assert.Contains(t, client.Get(at.Portal+"/search?q=nothing%00%ff").Body, "Nothing matches")
	for _, path := range []string{
		"/resources/99", "/resources/x", "/users", "/search?subject=x", "/news/1",
	} {
		assert.Equal(t, http.StatusNotFound, client.Get(at.Portal+path).Status, path)
	}
}

func TestAResourcesPageChartsAndCitesItsCaptures(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	r := e.Accepted("a.cz", "Áčko")
	e.Catalogue(r, dublincore.Published)
	for _, day := range []string{
		"2019-01-05", "2019-06-05", "2021-01-05", "2022-01-05", "2026-06-01",
	} {
		e.Archived(warctest.Page("http://a.cz/", "A page", "WARC-Date: "+day+"T12:00:00Z"))
	}
	terms := apptest.Terms("a.cz")
	terms.Embargo = "6"
	e.Contract(terms)
	e.TakeDown(access.Order{URL: "a.cz", From: "2021-01-01", Until: "2021-12-31"})

	body := apptest.NewClient(t).Get(at.Portal + paths.Resource(r.ID)).Body
	assert.Equal(t,
		[]string{"<title>2026: 1", "<title>2022: 1", "<title>2019: 2"},
		regexp.MustCompile(`<title>\d+: \d`).FindAllString(body, -1))
	assert.Contains(t, body, "opens to all 6 months after")
	assert.Contains(t, body, "Available from: "+at.Replay+"/web/20220105120000/http://a.cz/")
	assert.NotContains(t, body, "20210105")
}

func TestOAIAnswersAPostOfALimitedSize(t *testing.T) {
	t.Parallel()
	at, client := apptest.New(t).StartSites(app.Exposure{}), apptest.NewClient(t)
	reply := client.Post(at.Portal+"/oai", url.Values{"verb": {"Identify"}})
	assert.Equal(t, "text/xml; charset=utf-8", reply.Header.Get("Content-Type"))
	assert.Contains(t, reply.Body, "<baseURL>"+at.Portal+"/oai</baseURL>")
	long := url.Values{"verb": {strings.Repeat("x", 100_000)}}
	assert.Equal(t, http.StatusRequestEntityTooLarge, client.Post(at.Portal+"/oai", long).Status)
}

func TestALargeSitemapComesInParts(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	e.Catalogue(e.Accepted("a.cz"), dublincore.Published)
	assert.Contains(t,
		client.Get(at.Portal+"/sitemap.xml").Body, "<loc>"+at.Portal+"/resources/1</loc>")

	_, err := e.Config.Pool.Exec(t.Context(), "ALTER TABLE publications ALTER id RESTART 5001")
	require.NoError(t, err)
	e.Catalogue(e.Accepted("b.cz"), dublincore.Published)
	assert.Contains(t,
		client.Get(at.Portal+"/sitemap.xml").Body, "<sitemap><loc>"+at.Portal+"/sitemaps/1</loc>")
	assert.Equal(t,
		[]string{"/resources/2"},
		regexp.MustCompile(`/resources/\d`).FindAllString(client.Get(at.Portal+"/sitemaps/1").Body, -1))
}

func TestAChosenLanguageBeatsTheBrowsers(t *testing.T) {
	t.Parallel()
	at, client := apptest.New(t).StartSites(app.Exposure{}), apptest.NewClient(t)
	client.Header.Set("Accept-Language", "cs-CZ, en;q=0.5")
	assert.Contains(t, client.Get(at.Portal).Body, `<html lang="cs" data-theme="system"`)
	reply := client.Follow(at.Portal + "/_wa/prefer?lang=en&theme=dark&back=/search")
	assert.Contains(t, reply.Body, `<html lang="en" data-theme="dark"`)
	assert.Contains(t, client.Get(at.Portal+"/about?lang=cs").Body, `<html lang="cs"`)
}
