package staff_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
)

func TestNoPageShowsAVoteToSomeoneWhoHasNotVoted(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	r, merged := e.Nominated("a.cz"), e.Nominated("b.cz")
	e.Rate(e.User(accounts.Curator), r, "2", "Secret")
	e.Rate(e.User(accounts.Curator), merged, "2", "Secret")
	require.NoError(t, e.Resources.Merge(t.Context(), e.Admin, merged.ID, r.ID))
	e.Rate(e.User(accounts.Curator), r, "2", "Secret")
	curator := e.SignedIn(at, accounts.Curator)
	pages := []string{
		paths.Resource(r.ID), paths.History(r.Object()), paths.History(merged.Object()),
		paths.With(paths.Queue(r.ID), "rated", r.ID), "/", "/resources/export",
	}
	for _, page := range pages {
		reply := curator.Get(at.Staff + page)
		assert.Equal(t, http.StatusOK, reply.Status, page)
		assert.NotRegexp(t, "Secret|Mean|Suggests", reply.Body, page)
	}
	stale := curator.Post(at.Staff+paths.Resource(r.ID)+"/edit", url.Values{"version": {"0"}})
	assert.Equal(t, http.StatusConflict, stale.Status)
	assert.NotContains(t, stale.Body, "Secret")

	curator.Post(at.Staff+paths.Queue(r.ID), url.Values{"score": {"0"}, "round": {"1"}})
	for _, page := range pages[:3] {
		assert.Contains(t, curator.Get(at.Staff+page).Body, "Secret", page)
	}
}

func TestTheOldAddressOfAMergedResourceStillWorks(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	first, second, last := e.Accepted("a.cz"), e.Accepted("b.cz"), e.Accepted("c.cz")
	e.Catalogue(first, dublincore.Published)
	curator := e.SignedIn(at, accounts.Curator)
	for _, pair := range [][2]resources.Resource{{first, second}, {second, last}} {
		page := paths.With(paths.Resource(pair[0].ID)+"/merge", "with", pair[1].Title)
		reply := curator.Post(at.Staff+page, url.Values{"keep": {fmt.Sprint(pair[1].ID)}})
		require.Equal(t, http.StatusSeeOther, reply.Status)
	}
	for _, site := range []string{at.Staff, at.Portal} {
		reply := curator.Get(site + paths.Resource(first.ID))
		assert.Equal(t, http.StatusMovedPermanently, reply.Status)
		assert.Equal(t, paths.Resource(last.ID), reply.Header.Get("Location"))
		assert.Equal(t, http.StatusOK, curator.Follow(site+paths.Resource(first.ID)).Status)
	}
}

func TestAListIsPreviewedCorrectedAndImportedOnThePage(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.StartWorkers()
	at := e.StartSites(app.Exposure{})
	curator := e.SignedIn(at, accounts.Curator)
	const list = "Old;New;What\nold.cz;new.cz;=First\nold2.cz;nothing;Second\nold3.cz;NEW.cz;Third\n"
	page := at.Staff + curator.Upload(
		at.Staff+"/resources/import", "a.csv", list,
	).Header.Get(
		"Location",
	)
	curator.AwaitText(page, "Correct the columns")
	assert.Equal(t, http.StatusForbidden, e.SignedIn(at, accounts.Viewer).Get(page).Status)

	mapping := url.Values{
		"version": {"1"}, "header_row": {"1"},
		"columns[0].name": {"url"}, "columns[1].name": {"url"}, "columns[2].name": {"title"},
	}
	assert.Contains(t, curator.Post(page, mapping).Body, "Another column holds this already.")
	mapping.Set("columns[0].name", "note")
	curator.Post(page, mapping)
	preview := curator.AwaitText(page, "New: 1. Duplicates: 1. Rejected: 1.")
	assert.Contains(t, preview, `<option value="title" selected>`)
	assert.Contains(t, preview, "The same as row 2")
	assert.Contains(t, preview, "This is not a web address.")
	assert.Contains(t, curator.Get(page+"/rejected").Body, "note,url,title\r\n3,Address: This is not")
	_, err := e.Resources.Named(t.Context(), "new.cz")
	require.ErrorIs(t, err, fault.ErrNotFound)

	confirm := url.Values{"version": {"2"}, "accept": {"true"}}
	assert.Equal(t, http.StatusSeeOther, curator.Post(page+"/confirm", confirm).Status)
	assert.Equal(t, http.StatusConflict, curator.Post(page+"/confirm", confirm).Status)
	curator.AwaitText(page, "1 row was added")
	export := curator.Get(at.Staff + "/resources/export?selection=accepted")
	assert.Contains(t, export.Body, "http://new.cz/,'=First,host,,,,,old.cz,")
	assert.Contains(t, export.Header.Get("Content-Disposition"), "resources-2026-06-15.csv")

	e.Clock.Advance((imports.KeptDays + 1) * 24 * time.Hour)
	require.NoError(t, e.Imports.Sweep(t.Context()))
	assert.Equal(t, http.StatusNotFound, e.SignedIn(at, accounts.Curator).Get(page).Status)
}

func TestABulkChangeOfAViewIsRefusedIfTheViewHasGrown(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	first, other := e.Nominated("a.cz/1"), e.Nominated("b.cz")
	curator, page := e.SignedIn(at, accounts.Curator), at.Staff+"/resources/bulk?q=a.cz&all=1"
	form := url.Values{"action": {"urgent"}, "digest": {curator.Get(page).Hidden("digest")}}
	second := e.Nominated("a.cz/2")
	again := curator.Post(page, form)
	assert.Contains(t, again.Body, "The list has changed")
	form.Set("digest", again.Hidden("digest"))
	assert.Equal(t, "/resources?q=a.cz", curator.Post(page, form).Header.Get("Location"))
	assert.Equal(t, []bool{true, false, true},
		[]bool{e.Reload(first).Urgent, e.Reload(other).Urgent, e.Reload(second).Urgent})
}

func TestAnAttachmentIsServedOnlyAsADownload(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	curator, files := e.SignedIn(
		at, accounts.Curator,
	), at.Staff+paths.Collection(
		e.Collection("A", 0),
	)+"/files"
	require.Equal(
		t, http.StatusSeeOther, curator.Upload(files, "plán.html", "<script>x</script>").Status,
	)
	reply := curator.Get(files + "/1")
	assert.Equal(t, "<script>x</script>", reply.Body)
	assert.Equal(t, "application/octet-stream", reply.Header.Get("Content-Type"))
	assert.Equal(
		t, "attachment; filename*=utf-8''pl%C3%A1n.html", reply.Header.Get("Content-Disposition"),
	)
}

func TestThePortalTakesANominationAndShowsItsOutcome(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, reader := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	form := url.Values{"url": {"a.cz"}, "proposer": {"reader"}, "reason": {"<b>Why"}, "email": {"no"}}
	refused := reader.Post(at.Portal+"/nominate", form)
	assert.Equal(t, http.StatusUnprocessableEntity, refused.Status)
	assert.Contains(t, refused.Body, "&lt;b&gt;Why")
	form.Set("email", "reader@a.cz")
	page := at.Portal + reader.Post(at.Portal+"/nominate", form).Header.Get("Location")
	assert.Contains(t, reader.Get(page).Body, "have not decided")

	curator := e.SignedIn(at, accounts.Curator)
	assert.Contains(t, curator.Get(at.Staff).Body, "From the portal")
	assert.NotContains(
		t, e.SignedIn(at, accounts.Viewer).Get(at.Staff+"/nominations/1").Body, "reader@a.cz",
	)
	curator.Post(at.Staff+"/nominations/1", url.Values{"answer": {"Too small."}, "tell": {"true"}})
	assert.Contains(t, reader.Get(page).Body, "Too small.")
	assert.Contains(t, curator.Get(at.Staff+"/letters").Body, "No mail server is set")
	curator.Post(at.Staff+"/letters/1/cancel", nil)
	assert.Contains(t, curator.Get(at.Staff+"/letters/1").Body, "Letter cancelled")
}
