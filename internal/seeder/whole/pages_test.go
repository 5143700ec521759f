package whole_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/seeder"
)

func TestOldAddressesLeadOnAndTellOfNothingClosed(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	l.moveIn(sample(t), seeder.Options{})
	portal, reader := l.StartSites(app.Exposure{}).Portal, apptest.NewClient(t)
	site := fmt.Sprint("/resources/", l.resource("Literární časopis").ID)
	shelf := fmt.Sprint("/collections/", l.id("SELECT min(id) FROM collections"))
	for old, want := range map[string][2]string{
		"/cs/":                             {"/?lang=cs", "Volby 2021"},
		"/cs/zdroj/1-wwwcasopisexample":    {site + "?lang=cs", "Měsíčník"},
		"/en/source/1-wwwcasopisexample":   {site + "?lang=en", "Měsíčník"},
		"/cs/tematicke-kolekce":            {"/collections?lang=cs", "Volby 2021"},
		"/en/topic-collections/volby-2021": {shelf + "?lang=en", "Literární časopis"},
		"/cs/tematicke-kolekce/volby-2021/urls.csv": {
			shelf + "/seeds.txt?lang=cs", "strana.example",
		},
		"/en/browse/1-jazyk": {
			"/search?subject=conspectus%3A11&lang=en", "Kuchařka",
		},
		"/cs/katalog-stranek/2-regionalni-weby": {"/search?subject=seeder%3A2&lang=cs", "Obec Lhota"},
		"/en/browse/1-jazyk/1-ceska-literatura": {
			"/search?subject=conspectus%3A11%3A821.162.3&lang=en", "Literární časopis",
		},
		"/cs/klicove-slovo/1-poezie": {"/search?keyword=poezie&lang=cs", "Literární časopis"},
		"/cs/hledat/kucha%C5%99ka":   {"/search?q=kucha%C5%99ka&lang=cs", "Kuchařka"},
		"/en/search/obec.example%2F": {"/search?q=obec.example%2F&lang=en", "Obec Lhota"},
		"/en/search?query=muzeum":    {"/search?q=muzeum&lang=en", "Muzeum"},
		"/cs/certifikovano/":         {"/about?lang=cs", `lang="cs"`},
	} {
		reply := reader.Get(portal + old)
		require.Equal(t, http.StatusMovedPermanently, reply.Status, old)
		assert.Equal(t, want[0], reply.Header.Get("Location"))
		page := reader.Get(portal + want[0]).Body
		assert.Contains(t, page, want[1], old)
		assert.NotRegexp(t, "Blog redaktora|Divadlo Na|Důvěrné|Interní|pracovní|Připravovaná", page)
	}

	l.TakeDown(access.Order{URL: "kucharka.example"})
	unknown := reader.Get(portal + "/cs/zdroj/0-nic")
	assert.Equal(t, http.StatusNotFound, unknown.Status)
	for _, closed := range []string{
		"zdroj/2-casopisexampleblog", "zdroj/4-divadloexample", "zdroj/8-wwwcasopisexample",
		"zdroj/9-smazanyexample", "zdroj/10-kucharkaexample", "zdroj/%00%ff",
		"tematicke-kolekce/pripravovana-kolekce", "tematicke-kolekce/pripravovana-kolekce/urls.csv",
	} {
		reply := reader.Get(portal + "/cs/" + closed)
		assert.Equal(t, http.StatusNotFound, reply.Status, closed)
		assert.Empty(t, reply.Header.Get("Location"))
	}
}

func TestTheOfficerWorksThroughTheDisagreements(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	at := l.StartSites(app.Exposure{})
	officer, list := l.SignedIn(at, accounts.ContractOfficer), at.Staff+"/contracts/seeder"
	assert.NotContains(t, officer.Get(at.Staff+"/contracts").Body, "Seeder")
	l.moveIn(sample(t), seeder.Options{})
	assert.Contains(t, officer.Get(at.Staff+"/contracts").Body, `"/contracts/seeder">6 sources`)

	r := l.resource("Obec Lhota")
	page := officer.Get(list + "?kind=no-contract").Body
	assert.Contains(t, page, fmt.Sprint("/contracts/new?resource=", r.ID))
	assert.NotContains(t, page, "Divadlo")

	reply := officer.Post(list+"/3/settle?kind=no-contract", nil)
	assert.Equal(t, "/contracts/seeder?kind=no-contract", reply.Header.Get("Location"))
	assert.Equal(t, http.StatusConflict, officer.Post(list+"/3/settle", nil).Status)
	assert.NotContains(t, officer.Get(list).Body, "Obec Lhota")
	assert.Contains(t, officer.Get(list+"?kind=settled").Body, "Obec Lhota")
	assert.Equal(t, "disagreement.settle", l.Entries(r.Object())[0].Action)
	assert.Equal(t, access.ReadingRoom, l.level("obec.example"))

	officer.Post(list+"/3/reopen", nil)
	assert.Contains(t, officer.Get(list).Body, "Obec Lhota")
}

// Imported objects are of kinds that no form makes, such as a contract without a scope.
func TestAllThatCameInHasItsPage(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	l.moveIn(sample(t, `"sources": [9]`, `"sources": []`), seeder.Options{Media: media(t)})
	at := l.StartSites(app.Exposure{})
	admin := l.SignedIn(at, accounts.Administrator)
	for _, path := range l.column(`
		SELECT unnest(ARRAY['/', '/contracts', '/contracts/export?format=csv'])
		UNION SELECT '/resources/' || id FROM resources
		UNION SELECT '/publishers/' || id FROM publishers
		UNION SELECT '/collections/' || id FROM collections
		UNION SELECT '/nominations/' || id FROM nominations
		UNION SELECT '/takedowns/' || id FROM takedowns
		UNION SELECT '/contracts/' || id || unnest(ARRAY['', '/pdf']) FROM contracts`) {
		assert.Equal(t, http.StatusOK, admin.Get(at.Staff+path).Status, path)
	}
}

func TestAWideningIsReportedAndAKeywordOfNoPublicSourceLeadsNowhere(t *testing.T) {
	t.Parallel()
	l, d := newLibrary(t), dump{}
	d.add("source.keyword", 1, fields{"word": "tajné", "slug": "1-tajne"})
	d.add("blacklists.blacklist", 1, fields{
		"blacklist_type": 1, "url_list": "http://a.cz/bl* http://b.cz/x/* http://c.cz*",
	})
	warnings := l.moveIn(d.String(), seeder.Options{}).Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Detail, "a.cz/bl*")

	_, err := l.Seeder.NewPath(t.Context(), seeder.KeywordPage, "1-tajne")
	assert.ErrorIs(t, err, fault.ErrNotFound)
}
