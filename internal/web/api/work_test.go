package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestAProgramTakesASiteFromItsNominationToAReader(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	curator, officer := as(accounts.Curator), as(accounts.ContractOfficer)
	home := apptest.SampleSites(t)("birds")
	site := curator.add("/resources", fields{"url": home, "title": "Birds"})
	curator.post(site+"/votes", fields{"score": "2"})
	assert.Equal(t, "accepted",
		curator.post(site+"/decision", fields{"outcome": "accepted"}).at("selection"))
	assert.Equal(t, []string{home}, officer.get("/contracts/wanted").each("items", "url"))

	as(accounts.Administrator).must("PATCH", "/users/2", fields{"email": "officer@a.cz"}, "*")
	officer.must("PATCH", "/settings/contracts", fields{"library_en": "The Library"}, "*")
	terms := fields{"publisher": "Club", "new_publisher": true, "scopes": []fields{{"url": home}}}
	contract := officer.add("/contracts", terms)
	asked := officer.post(contract+"/request",
		fields{"lang": "en", "contact_name": "Editor", "email": "e@a.cz"})
	assert.Equal(t, "negotiation", asked.at("status"))
	assert.Contains(t, officer.get("/letters/1").Body, "/consent/")
	assert.NotRegexp(t, `/consent/\w`, curator.get("/letters/1").Body,
		"the link would let a curator agree")
	signed := officer.must("PATCH", contract, fields{"sign": true, "signed_on": "2026-06-01"},
		asked.Header.Get("ETag"))
	assert.Equal(t, "1/2026", signed.at("number"))

	harvest := curator.add("/harvests",
		fields{"name": "Birds", "kind": "selective", "source": "all", "delay": 0})
	run := curator.add(harvest+"/runs", nil)
	e.StartWorkers()
	apptest.Await(t, "the run was not checked", func() bool {
		return curator.get(run+"/results").at("items.0.verdict") != nil
	})
	result := "/results/" + curator.get(site+"/results").text("items.0.id")
	assert.Equal(t, "pass", curator.post(result+"/checks", fields{"verdict": "pass"}).at("verdict"))
	assert.Contains(t, curator.get(site+"/captures").each("items", "rights"), "public")
	assert.Contains(t, curator.get(run+"/log?q=robots").each("items", "url"), home+"robots.txt")
	assert.True(t, strings.HasPrefix(curator.post(run+"/export", nil).Body, "PK"))

	cataloguer := as(accounts.Cataloguer)
	prefilled := cataloguer.get(site + "/record")
	assert.Contains(t, prefilled.each("statements", "text"), "Birds")
	cataloguer.must("PATCH", site+"/record", fields{"state": "published"},
		prefilled.Header.Get("ETag"))
	assert.Contains(t, cataloguer.get("/records/export?format=marcxml").Body, "Birds")

	reader := apptest.NewClient(t)
	assert.Contains(t, reader.Get(curator.at.Portal+"/search?q=birds").Body, "Birds")
	assert.Equal(t, http.StatusOK, reader.Follow(curator.at.Replay+"/web/"+home).Status)
	assert.Contains(t, curator.get("/history/resource/1").each("items", "by"),
		curator.get("/me").text("name"))
}

func TestAnAddendumAndATakedownChangeWhatIsOpen(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	c := as(accounts.ContractOfficer)
	e.Accepted("a.cz")
	e.Contract(apptest.Terms("a.cz"))
	level := func(address string) any { return c.get("/access?url=" + address).at("level") }

	addendum := fields{"reason": "Asked for", "addendum_on": "2026-06-01", "scopes": []fields{
		{"url": "a.cz"}, {"url": "a.cz/paid", "excluded": true},
	}}
	assert.Equal(t, "2026-01-01",
		c.must("POST", "/contracts/1/addenda", addendum, "*").at("signed_on"))
	assert.Equal(t, "reading-room", level("a.cz/paid/x"))
	assert.Equal(t, "1", c.get("/contracts/1/amendments").text("items.0.number"))

	assert.Equal(t, http.StatusConflict, c.try("PATCH", "/contracts/1", fields{}, "*").Status)
	addendum["publisher"] = "Another"
	assert.Equal(t, "body.publisher",
		c.try("POST", "/contracts/1/addenda", addendum, "*").at("errors.0.location"))
	contacts := c.post("/publishers/1/contacts", fields{"contact_name": "Editor"})
	contact := "/publishers/1/contacts/" + contacts.text("items.0.id")
	assert.Equal(t, "Editor", c.must("PATCH", contact, fields{"phone": "1"}, "*").at("contact_name"))

	order := fields{"url": "a.cz", "reason": "An order", "asked_by": "A court"}
	assert.Equal(t, "1", c.post("/impact/takedown", order).text("closes.resources"))
	assert.Equal(t, "public", level("a.cz"), "a count changes nothing")
	takedown := c.add("/takedowns", order)
	assert.Equal(t, "blocked", level("a.cz"))
	c.post(takedown+"/lift", fields{"reason": "Overturned"})
	assert.Equal(t, "public", level("a.cz"))
	c.post("/contracts/1/end", fields{"reason": "By letter"})
	assert.Equal(t, "reading-room", level("a.cz"))
}

func TestFilesGoInAsBodies(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	c := as(accounts.Curator)
	e.StartWorkers()
	staged := c.add("/resources/imports?name=list.csv", "url;title\na.cz;Á\nftp://b.cz;B\n")
	await := func(state string) {
		apptest.Await(t, state, func() bool { return c.get(staged).at("state") == state })
	}
	await("previewed")
	assert.Equal(t, "3", c.get(staged+"/rows?outcome=rejected").text("items.0.row"))
	assert.Equal(t, http.StatusForbidden, as(accounts.Viewer).try("GET", staged, nil).Status)
	c.post(staged+"/confirm", fields{"accept": true})
	await("done")
	assert.Equal(t, []string{"Á"}, c.get("/resources?selection=accepted").each("items", "title"))

	collection := c.add("/collections", fields{"title_en": "Flood"})
	files := c.post(collection+"/files?name=plan.txt", "The plan")
	assert.Equal(t, "The plan", c.get(collection+"/files/"+files.text("items.0.id")).Body)

	c.post("/ingests?name=old.warc", warctest.Page("http://a.cz/", "Old"))
	apptest.Await(t, "the capture", func() bool {
		return c.get("/resources/1/captures").at("items.0") != nil
	})
}
