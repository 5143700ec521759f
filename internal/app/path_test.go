package app_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/demo/sites"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// walk is the staff of a new archive, who take turns at one browser.
type walk struct {
	*browsertest.Browser
	t  *testing.T
	at ui.Sites
}

func TestThePathFromANominationToACaptureThatAReaderOpens(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.StartWorkers()
	w := walk{Browser: browsertest.New(t, "en"), t: t, at: e.StartSites(app.Exposure{})}
	village, theatre, release := gatedSites(t)

	setup, _, err := e.Accounts.SetupLink(t.Context())
	require.NoError(t, err)
	w.makeAdministrator(setup.Token)
	w.invite(accounts.Curator, accounts.ContractOfficer, accounts.Cataloguer)

	w.signIn(accounts.Curator)
	w.selectSite(village, "Obec Lipová Lhotka")
	w.selectSite(theatre, "Divadlo Na Půdě")
	w.signIn(accounts.ContractOfficer)
	w.signContract()
	w.signIn(accounts.Cataloguer)
	w.catalogue()
	w.signIn(accounts.Curator)
	w.harvest(release)
	assert.Empty(t, w.Troubles())
	w.check()

	reader := browsertest.New(t, "cs")
	reader.Open(w.at.Portal)
	reader.Press("Obec Lipová Lhotka")
	assert.Contains(t, reader.Text(), "Úřední deska malé obce.")
	assert.Equal(t, http.StatusOK, reader.Press("Otevřít nejnovější kopii"))
	assert.Contains(t, reader.Text(), "Vítejte v Lipové Lhotce")
	reader.Await("[...document.images].every(i => i.naturalWidth > 0) && document.images.length > 0")
	reader.Await(`document.querySelector("waadmin-bar").shadowRoot.textContent.includes("Kopie z")`)
	assert.Equal(t, http.StatusOK, reader.Press("Historie"))
	assert.Contains(t, browsertest.Evaluate[string](reader, "location.href"), w.at.Replay+"/web/")

	assert.Equal(t, http.StatusForbidden, reader.Open(w.at.Replay+"/web/2026/"+theatre))
	assert.Contains(t, reader.Text(), "Knihovna nemá s vydavatelem tohoto webu smlouvu.")
}

// gatedSites holds one page back until release, so that the run can be watched.
func gatedSites(t *testing.T) (village, theatre string, release func()) {
	gate, sample := make(chan struct{}), sites.Handler()
	address := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "historie") {
			<-gate
		}
		sample.ServeHTTP(w, r)
	}))
	release = sync.OnceFunc(func() { close(gate) })
	t.Cleanup(release)
	return strings.Replace(address, "127.0.0.1", "obec.localhost", 1),
		strings.Replace(address, "127.0.0.1", "divadlo.localhost", 1), release
}

func (w walk) makeAdministrator(token string) {
	w.Open(w.at.Staff + paths.Join(token))
	w.Type("name", "administrator")
	w.Type("password", apptest.Password)
	w.Press("Create the administrator")
	require.Contains(w.t, w.Text(), "The archive is empty")
}

func (w walk) invite(roles ...accounts.Role) {
	var links []string
	for _, role := range roles {
		w.Press("Users")
		w.Press("Invite a colleague")
		w.Type("name", string(role))
		w.Click(fmt.Sprintf("[name=roles][value=%s]", role))
		w.Press("Make the invitation")
		links = append(links, browsertest.Evaluate[string](w.Browser, "link.value"))
	}
	for _, link := range links {
		w.Open(link)
		w.Type("password", apptest.Password)
		w.Press("Set password and sign in")
	}
}

func (w walk) signIn(role accounts.Role) {
	w.Press("Sign out")
	w.enter(role)
}

func (w walk) enter(role accounts.Role) {
	w.Open(w.at.Staff + "/sign-in")
	w.Type("name", string(role))
	w.Type("password", apptest.Password)
	w.Press("Sign in")
}

func (w walk) selectSite(address, title string) {
	w.Press("Home")
	w.Press("Nominate a site")
	w.Type("url", address)
	w.Type("title", title)
	w.Press("Nominate")
	w.Click("[name=score][value='2']")
	w.Press("Save my rating")
	w.Click("[name=outcome][value=accepted]")
	w.Press("Record the decision")
	require.Contains(w.t, w.Text(), "Mean 2 (1 rating)")
}

func (w walk) signContract() {
	w.Press("Publishers")
	w.Press("New publisher")
	w.Type("name", "Obecní úřad")
	w.Press("Save")
	w.Press("Home")
	w.Press("Add contract")
	w.Type("publisher", "urad")
	w.Click("[data-value='Obecní úřad']")
	w.Set("signed_on", "2026-06-01")
	w.Press("Record as signed")
	w.Press("Confirm and save")
	require.Contains(w.t, w.Text(), "Contract 1/2026")
	require.Contains(w.t, w.Text(), "Obec Lipová Lhotka")
}

func (w walk) catalogue() {
	w.Press("Obec Lipová Lhotka")
	w.Press("Start a record")
	w.Type("statements[2].text", "Úřední deska malé obce.")
	w.Type("statements[4].text", "obce")
	w.Press("Add Keywords")
	w.Await("document.activeElement.name === 'statements[27].text'")
	w.Type("statements[27].text", "samospráva")
	w.Click("[name=state][value=published]")
	w.Press("Save record")
	for _, value := range []string{"Úřední deska malé obce.", "obce", "samospráva", "Obecní úřad"} {
		require.Contains(w.t, w.Text(), value)
	}
}

func (w walk) harvest(release func()) {
	w.Press("Schedule")
	w.Press("New harvest")
	w.Type("resources", "divadlo")
	w.Await(`document.querySelectorAll("[role=option]").length === 1`)
	w.Keys("ArrowDown", "Enter")
	w.Set("delay", "0")
	w.Press("Save")
	require.Contains(w.t, w.Text(), "2 chosen resources")
	w.Press("Start now")
	w.AwaitText("Harvesting")
	release()
	w.AwaitText("Run finished")
	require.Contains(w.t, w.Text(), "2 / 2")
}

// check looks at the capture that has no contract, which only staff may open.
func (w walk) check() {
	w.Press("Divadlo Na Půdě")
	require.Contains(w.t, w.Text(), "Error 404")
	page := browsertest.Evaluate[string](w.Browser, "location.href")
	w.Open(browsertest.Evaluate[string](w.Browser, `document.getElementById("open-capture").href`))
	require.Contains(w.t, w.Text(), "Čekání na poslední vlak")
	w.Open(page)
	w.Click("[name=verdict][value=fail]")
	w.Type("comment", "Two pictures are missing.")
	w.Press("Record check")
	w.Press("Go to the resource")
	require.Contains(w.t, w.Text(), "Two pictures are missing.")
}
