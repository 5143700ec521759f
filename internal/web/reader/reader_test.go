package reader_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

const secret = "The publisher's own words"

// harvested archives a small site whose every reply holds the secret.
func harvested(t *testing.T) (e *apptest.Env, site string) {
	t.Helper()
	e = apptest.New(t)
	site = apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "waadmin_session=planted")
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/private/page", http.StatusFound)
		case "/dir":
			http.Redirect(w, r, "/dir/", http.StatusFound)
		default:
			fmt.Fprint(w, "<html><body>"+secret+"<a href=/moved></a><a href=/dir></a>")
		}
	}))
	e.Accepted(site)
	e.Harvest(apptest.Definition())
	return e, site
}

func everyWayIn(replaySite, address string) (ways []string) {
	for _, stamp := range []string{
		"", "2026/", "20991231235959/", "2026id_/", "2026if_/", "2026im_/", "2026js_/", "2026cs_/",
		"2026mp_/",
	} {
		ways = append(ways, replaySite+"/web/"+stamp+address)
	}
	return ways
}

func assertClosed(t *testing.T, client *apptest.Client, at ui.Sites, address, reason string) {
	t.Helper()
	for _, way := range everyWayIn(at.Replay, address) {
		reply := client.Follow(way)
		assert.Equal(t, http.StatusForbidden, reply.Status, way)
		assert.Contains(t, reply.Body, reason, way)
		assert.NotContains(t, reply.Body, secret, way)
	}
}

func assertOpen(t *testing.T, client *apptest.Client, at ui.Sites, address string) {
	t.Helper()
	for _, way := range everyWayIn(at.Replay, address) {
		reply := client.Follow(way)
		assert.Equal(t, http.StatusOK, reply.Status, way)
		assert.Contains(t, reply.Body, secret, way)
		assert.Empty(t, reply.Header.Get("Set-Cookie"), way)
		assert.Equal(t, "private, no-store", reply.Header.Get("Cache-Control"), way)
	}
}

func TestAContractOpensAndItsEndClosesAtTheNextRequest(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	assertClosed(t, client, at, site, "has no contract")
	assert.NotContains(t, client.Get(at.Replay+"/web/*/"+site).Body, secret)

	terms := apptest.Terms(site)
	terms.Scopes = append(terms.Scopes, contracts.TypedScope{URL: site + "private", Excluded: true})
	c := e.Contract(terms)
	assertOpen(t, client, at, site)
	assertOpen(t, client, at, site+"dir")
	for _, path := range []string{"private/page", "PRIVATE/%70age", "dir/../private/page", "moved"} {
		assertClosed(t, client, at, site+path, "leaves out this part")
	}
	assert.Equal(t, http.StatusNotFound, client.Get(at.Replay+"/web/2026/"+site+"nothing").Status)

	e.End(c)
	assertClosed(t, client, at, site, "has ended")
}

func TestTheReadingRoomIsKnownByAddressAndNeverByAReadersWord(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	room := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	client := apptest.NewClient(t)
	assertOpen(t, client, e.StartSites(app.Exposure{ReadingRoom: loopback}), site)

	client.Header.Set("X-Forwarded-For", "192.0.2.7")
	client.Header.Set("X-Real-Ip", "192.0.2.7")
	assertClosed(t, client, e.StartSites(app.Exposure{ReadingRoom: room}), site, "has no contract")

	forgotten := e.StartSites(app.Exposure{ReadingRoom: loopback})
	assertClosed(t, client, forgotten, site, "has no contract")

	proxied := e.StartSites(app.Exposure{ReadingRoom: room, Proxies: loopback})
	assertOpen(t, client, proxied, site)
	client.Header.Set("X-Forwarded-For", "192.0.2.7, 198.51.100.1")
	assertClosed(t, client, proxied, site, "has no contract")
}

func TestStaffPreviewByAGrantThatTheirLinkDoesNotCarry(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	at := e.StartSites(app.Exposure{})
	viewer := e.SignedIn(at, accounts.Viewer)
	assertClosed(t, viewer, at, site, "has no contract")

	reply := viewer.Follow(at.Staff + paths.Preview("/web/2026/"+site))
	assert.Contains(t, reply.Body, "Staff preview")
	assertOpen(t, viewer, at, site)

	stranger := apptest.NewClient(t)
	stranger.Get(at.Replay + "/_wa/preview?grant=guessed")
	assertClosed(t, stranger, at, site, "has no contract")
	e.Clock.Advance(accounts.GrantLife)
	assertClosed(t, viewer, at, site, "has no contract")
}

func TestAnArchivedPagesOwnStaticFolderIsNotShadowed(t *testing.T) {
	t.Parallel()
	at, client := apptest.New(t).StartSites(app.Exposure{}), apptest.NewClient(t)
	client.Header.Set("Referer", at.Replay+"/web/20260101000000/http://a.cz/page")
	assert.Regexp(t, `^/web/20260101000000\w*/http://a.cz/static/app.js$`,
		client.Get(at.Replay+"/static/app.js").Header.Get("Location"))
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
