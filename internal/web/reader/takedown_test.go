package reader_test

import (
	"html"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func takenDown(t *testing.T, e *apptest.Env, address string) int64 {
	t.Helper()
	id, err := e.Access.TakeDown(t.Context(), e.Admin, access.Order{
		URL: address, Reason: "A sealed order", AskedBy: "The court", DecidedBy: "The lawyer",
	})
	require.NoError(t, err)
	return id
}

func assertBlocked(t *testing.T, client *apptest.Client, at ui.Sites, address string) {
	t.Helper()
	for _, way := range everyWayIn(at.Replay, address) {
		reply := client.Follow(way)
		assert.Equal(t, http.StatusUnavailableForLegalReasons, reply.Status, way)
		for _, kept := range []string{secret, "sealed", "The court", "The lawyer"} {
			assert.NotContains(t, reply.Body, kept, way)
		}
	}
}

func TestATakedownClosesEveryServerAtOnceUntilItIsLifted(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	e.Contract(apptest.Terms(site))
	room := app.Exposure{ReadingRoom: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	servers := []ui.Sites{e.StartSites(app.Exposure{}), e.StartSites(room)}
	client := apptest.NewClient(t)
	for _, at := range servers {
		assertOpen(t, client, at, site)
	}
	id := takenDown(t, e, site)
	for _, at := range servers {
		assertBlocked(t, client, at, site)
	}
	require.NoError(t,
		e.Access.Lift(t.Context(), e.Admin, id, access.Justification{Reason: "Appeal"}))
	for _, at := range servers {
		assertOpen(t, client, at, site)
	}
}

var previewLink = regexp.MustCompile(`href="(http://[^"]*preview[^"]*)"`)

func TestStaffSeeABlockedCaptureOnlyThroughTheAuditedPreview(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	at, id := e.StartSites(app.Exposure{}), takenDown(t, e, site)
	curator, page := e.SignedIn(at, accounts.Curator), at.Staff+paths.Takedown(id)

	plain := curator.Follow(at.Staff + "/preview?to=" + url.QueryEscape("/web/2026/"+site))
	assert.Equal(t, http.StatusUnavailableForLegalReasons, plain.Status)
	assert.NotContains(t, plain.Body, secret)
	assert.NotRegexp(t, previewLink, curator.Post(page+"/preview", url.Values{}).Body)

	granted := curator.Post(page+"/preview", url.Values{"reason": {"To answer the appeal"}})
	link := previewLink.FindStringSubmatch(granted.Body)
	require.NotNil(t, link)
	assert.Contains(t, curator.Follow(html.UnescapeString(link[1])).Body, secret)
	assertBlocked(t, apptest.NewClient(t), at, site)
	assert.Contains(t, curator.Get(page).Body, "To answer the appeal")

	e.Clock.Advance(time.Hour + time.Second)
	assertBlocked(t, curator, at, site)
}

func TestReadersLearnNotEvenTheTimeOfABlockedCapture(t *testing.T) {
	t.Parallel()
	e, site := harvested(t)
	e.Contract(apptest.Terms(site))
	e.Captured(access.Capture{
		URL: weburl.MustParse(site), At: time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC),
	})
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	pages := []string{at.Replay + "/web/2099/" + site, at.Replay + "/web/*/" + site + "*"}
	for _, page := range pages {
		assert.Contains(t, client.Follow(page).Body, "20010203", page)
	}
	_, err := e.Access.TakeDown(t.Context(), e.Admin, access.Order{
		URL: site, Until: "2001-02-03", Reason: "An order", AskedBy: "The court",
		DecidedBy: "The lawyer",
	})
	require.NoError(t, err)
	for _, page := range pages {
		reply := client.Follow(page)
		assert.Equal(t, http.StatusOK, reply.Status, page)
		assert.NotContains(t, reply.Body, "20010203", page)
	}
	assert.NotContains(t, client.Get(at.Replay+"/web/*/"+site).Body, "/web/2001")
}
