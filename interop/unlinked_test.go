//go:build interop

package interop

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/views/paths"
)

// withBrowser serves the filled sample anew, with Chromium. Had its workers had one, they
// would have spent minutes on thumbnails and visual checks.
func withBrowser(t *testing.T, d apptest.Demo) apptest.Demo {
	d.StopWorkers()
	d.IndexTexts()
	env := *d.Env
	apptest.WithChromium(t)(&env.Config)
	var err error
	env.App, err = app.New(env.Config)
	require.NoError(t, err)
	d.Env, d.At = &env, env.StartSites(app.Exposure{})
	return d
}

// unlinked gives the pages that no link leads to, and the other faces of some routes.
func unlinked(t *testing.T, d apptest.Demo, client *apptest.Client) []string {
	staff, portal, replay, village := d.At.Staff, d.At.Portal, d.At.Replay, sampleSite(d, "obec")
	invitation, err := d.Accounts.Invite(t.Context(), d.Admin,
		accounts.Details{Name: "invited", Roles: []accounts.Role{accounts.Viewer}})
	require.NoError(t, err)
	nomination, err := d.Resources.Propose(t.Context(),
		resources.Proposal{URL: sampleSite(d, "novy"), Proposer: resources.ByReader})
	require.NoError(t, err)
	consent := regexp.MustCompile(`/consent/\w+`).FindString(client.Get(staff + "/letters/1").Body)
	return []string{
		staff + shownInABrowser(t, d, sampleSite(d, "galerie")),
		staff + paths.Join(invitation.Token),
		staff + paths.With("/access", "url", sampleSite(d, "casopis")+"basne.html"),
		staff + paths.With("/resources/1/merge", "with", sampleSite(d, "casopis")),
		staff + "/resources/bulk?ids=1&ids=2",
		staff + "/resources/schedules?ids=1&ids=2",
		staff + "/profiles/1/file",
		staff + "/api/v1/docs",
		staff + "/results?view=sheet",
		staff + "/search?q=obec",
		staff + "/texts?q=obec",
		portal + consent,
		portal + "/nominations/" + nomination,
		portal + "/search?q=obec",
		replay + "/web/*/" + village,
		replay + "/web/*/" + village + "*",
		replay + capturePath(client, d, village),
		replay + strings.Replace(capturePath(client, d, village), "/web/", "/_wa/cite/web/", 1),
		d.At.Proxy + "/",
	}
}

// refusals gives the pages that say no, with their statuses.
func refusals(d apptest.Demo) map[string]int {
	archived := d.At.Replay + "/web/2100/"
	return map[string]int{
		d.At.Staff + "/resources/9999":                     http.StatusNotFound,
		d.At.Portal + "/nothing":                           http.StatusNotFound,
		archived + sampleSite(d, "obec") + "nothing":       http.StatusNotFound,
		archived + sampleSite(d, "divadlo"):                http.StatusForbidden,
		archived + sampleSite(d, "casopis") + "basne.html": http.StatusUnavailableForLegalReasons,
	}
}

func sampleSite(d apptest.Demo, name string) string {
	return fmt.Sprintf("http://%s.localhost:%d/", name, d.Sample.Port)
}

// moveInFromSeeder fills the officer's list of disagreements.
func moveInFromSeeder(t *testing.T, d apptest.Demo) {
	dump, err := os.Open("../internal/seeder/testdata/dump.json")
	require.NoError(t, err)
	defer dump.Close()
	_, err = d.Seeder.Import(t.Context(), d.Admin, dump, seeder.Options{Lang: "cs"})
	require.NoError(t, err)
}

func capturePath(client *apptest.Client, d apptest.Demo, address string) string {
	newest := client.Get(d.At.Replay + "/web/" + address).Header.Get("Location")
	return strings.TrimPrefix(newest, d.At.Replay)
}

// shownInABrowser harvests one page with the browser, and gives the page of its screenshot.
func shownInABrowser(t *testing.T, d apptest.Demo, address string) string {
	in := d.Preset(crawl.Browser, 0)
	in.Source, in.MaxHops = harvests.FromList, "0"
	list := &harvests.SeedList{File: strings.NewReader(address)}
	id, err := d.Harvests.Create(t.Context(), d.Admin, in, list)
	require.NoError(t, err)
	run, err := d.Harvests.Start(t.Context(), d.Admin, id)
	require.NoError(t, err)
	run, err = d.Harvests.Wait(t.Context(), run.ID, func(harvests.Run) {})
	require.NoError(t, err)
	result := d.Results(run)[0]
	return paths.Screenshot("", result.Landing, result.CapturedAt)
}

// previewedImport has a row of each outcome.
func previewedImport(d apptest.Demo, client *apptest.Client) string {
	table := "url,title\nnovy.localhost,Nový\nx y,Vadný\n" + sampleSite(d, "obec") + ",Obec"
	page := client.Upload(d.At.Staff+"/resources/import", "list.csv", table).Header.Get("Location")
	client.AwaitText(d.At.Staff+page, page+"/confirm")
	return page
}
