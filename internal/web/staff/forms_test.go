package staff_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
)

func TestABadFormKeepsWhatWasTypedAndMarksTheField(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	admin := e.SignedIn(at, accounts.Administrator)
	e.Nominated("open.cz")
	e.Contract(apptest.Terms("a.cz"))
	const typed = "What was typed"

	for path, c := range map[string]struct{ form, marked string }{
		"/resources/new":        {"url=no+address&title=TYPED", "url"},
		"/resources/1/edit":     {"url=&note=TYPED&version=1", "url"},
		"/resources/1/rating":   {"comment=TYPED&round=1", "score"},
		"/resources/1/decision": {"outcome=postponed&until=1999-01-01&reason=TYPED&round=1", "until"},
		"/resources/1/record": {
			"state=draft&statements[0].element=title&statements[0].text=TYPED&" +
				"statements[1].element=date&statements[1].text=yesterday", "statements-1-text",
		},
		"/publishers/new": {"name=publisher&note=TYPED", "name"},
		"/publishers/1":   {"contact_name=TYPED&email=nowhere", "email"},
		"/contracts/new":  {"publisher=Publisher&scopes[0].url=TYPED", "scopes-0-url"},
		"/harvests/new":   {"name=TYPED&kind=selective&source=all&max_documents=many", "max_documents"},
		"/users/new":      {"name=new&full_name=TYPED", "roles"},
		"/sign-in":        {"name=TYPED&password=a+secret", "password"},
	} {
		form, err := url.ParseQuery(strings.Replace(c.form, "TYPED", url.QueryEscape(typed), 1))
		require.NoError(t, err)
		reply := admin.Post(at.Staff+path, form)
		assert.Equal(t, http.StatusUnprocessableEntity, reply.Status, path)
		assert.Contains(t, reply.Body, typed, path)
		assert.Contains(t, reply.Body, `id="f-`+c.marked+`-problem"`, path)
		assert.Equal(t, 1, strings.Count(reply.Body, `class="problem"`), path)
		assert.NotContains(t, reply.Body, "a secret")
	}
}

func TestAConflictKeepsTheTextAndASecondSaveIsDeliberate(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	curator, r := e.SignedIn(at, accounts.Curator), e.Nominated("a.cz")
	theirs := r.Details()
	theirs.Note = "Their note"
	require.NoError(t, e.Resources.Edit(t.Context(), e.Admin, r.ID, theirs))

	form := url.Values{"url": {"a.cz"}, "title": {"Mine"}, "version": {"1"}}
	reply := curator.Post(at.Staff+paths.Resource(r.ID)+"/edit", form)
	assert.Equal(t, http.StatusConflict, reply.Status)
	assert.Contains(t, reply.Body, "Someone else changed this")
	assert.Contains(t, reply.Body, "<ins>Their note</ins>")
	assert.Contains(t, reply.Body, `value="Mine"`)
	assert.Contains(t, reply.Body, `name="version" value="2"`)
	assert.Equal(t, "a.cz", e.Reload(r).Title)
}

func TestAKnownAddressLeadsToItsResourceAndTellsTheDecision(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	r := e.Nominated("https://www.a.cz/", "Known")
	decision := resources.Decision{Outcome: resources.Rejected, Reason: "Only adverts.", Round: 1}
	require.NoError(t, e.Resources.Decide(t.Context(), e.Admin, r.ID, decision))
	reply := e.SignedIn(at, accounts.Curator).
		Post(at.Staff+"/resources/new", url.Values{"url": {"A.cz"}})
	assert.Contains(t, reply.Body, `href="/resources/1">Known</a>`)
	assert.Contains(t, reply.Body, "Only adverts.")
}

func TestNumbersAreReadAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	form, err := url.ParseQuery("name=H&kind=selective&source=all&robots=obey&" +
		"max_documents=5+000&max_hops=0&delay=0,25")
	require.NoError(t, err)
	operator := e.SignedIn(at, accounts.Operator)
	require.Equal(t, http.StatusSeeOther, operator.Post(at.Staff+"/harvests/new", form).Status)
	h, err := e.Harvests.Named(t.Context(), "H")
	require.NoError(t, err)
	assert.EqualValues(t, 5000, h.Policy().MaxDocuments)
	assert.Equal(t, 250*time.Millisecond, h.Policy().Delay)

	form.Set("delay", "soon")
	reply := operator.Post(at.Staff+"/harvests/new", form)
	assert.Contains(t, reply.Body, "f-delay-problem")
}

func TestFormsPastTheLimitsAreRefused(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	admin := e.SignedIn(at, accounts.Administrator)
	huge := url.Values{"note": {strings.Repeat("x", 4<<20)}}
	assert.Equal(
		t, http.StatusRequestEntityTooLarge, admin.Post(at.Staff+"/resources/new", huge).Status,
	)
	for _, name := range []string{"scopes[99999999].url", "scopes[-1].url", "scopes[0", "scopes]["} {
		reply := admin.Post(at.Staff+"/contracts/new", url.Values{name: {"a.cz"}})
		assert.Contains(
			t, []int{http.StatusBadRequest, http.StatusUnprocessableEntity}, reply.Status, name,
		)
	}
}

func TestTheImportPageReportsEachRowOrTheFilesFault(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.StartWorkers()
	at := e.StartSites(app.Exposure{})
	curator := e.SignedIn(at, accounts.Curator)
	curator.Header.Set("Accept-Language", "cs")
	for content, want := range map[string]string{
		"url,název\na.cz,Áčko\nnic,Nic\n": "Toto není webová adresa.",
		"url,title\nb.cz,\"open\n":        "Řádek 2: Začínají tu uvozovky",
	} {
		page := curator.Upload(at.Staff+"/resources/import", "list.csv", content).Header.Get("Location")
		curator.AwaitText(at.Staff+page, want)
	}
	assert.Contains(
		t, curator.Upload(at.Staff+"/resources/import", "a.csv", "").Body, "Soubor je prázdný.",
	)
}
