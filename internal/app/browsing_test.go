package app_test

import (
	"html"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/views/paths"
)

// The header of the sample sites is dark blue.
const remotePageIsDrawn = `(([red, , blue]) => blue > red + 20)(
	document.querySelector("canvas").getContext("2d").getImageData(5, 5, 1, 1).data)`

func TestACuratorSignsInFromAfarRecordsAndTriesABehaviour(t *testing.T) {
	t.Parallel()
	e, club := apptest.New(t, apptest.WithChromium(t)), apptest.NewClub(t)
	at, b := e.StartSites(app.Exposure{}), browsertest.New(t, "en")
	b.Open(at.Staff + "/profiles")
	b.Type("name", e.User(accounts.Curator).Name)
	b.Type("password", apptest.Password)
	b.Press("Sign in")

	b.Press("New profile")
	b.Type("name", "Spolek")
	b.Type("check_url", club.URL)
	b.Type("check_text", "Členská sekce")
	b.Press("Save")
	b.Press("Open a browser to sign in")
	b.Await(remotePageIsDrawn)
	b.ClickAt(900, 20)
	b.Strike("\tčlen\t" + apptest.ClubPassword + "\r")
	apptest.Await(t, "the sign-in did not arrive", func() bool {
		return club.ServedMembers.Load() > 0
	})
	b.Press("Save the profile")
	assert.Contains(t, b.Text(), "The profile works, and is saved.")

	b.Open(at.Staff + paths.Recording(club.URL))
	b.Set("profile", "1")
	b.Press("Start recording")
	b.Await(remotePageIsDrawn)
	b.ClickAt(100, 148)
	b.Await(`document.querySelector("[name=address]").value.endsWith("/zapis")`)
	b.Press("Finish the recording")
	assert.Contains(t, b.Text(), "Finished")
	assert.Contains(t, e.Body(club.URL+"zapis"), "opravu schodiště")

	b.Open(at.Staff + "/behaviours/new")
	b.Type("url", apptest.SampleSites(t)("zpravy")+"archiv")
	b.Set("steps[0].do", "click")
	b.Type("steps[0].what", "Listovat")
	b.Set("steps[1].do", "repeat")
	b.Type("steps[1].what", "20")
	b.Troubles() // The closed browsers' last requests.
	b.Press("Try it")
	assert.Contains(t, b.Text(), "3. Clicked: Listovat zpět\n4. Found nothing to click: Listovat")
	assert.Contains(t, b.Text(), "3 more requests than without it")
	b.Await(`[...document.querySelectorAll("#tried img")].filter(i => i.naturalWidth).length == 2`)
	assert.Empty(t, b.Troubles())
}

func TestABrowserHarvestLeavesAScreenshotAThumbnailAndNextTimeRevisits(t *testing.T) {
	t.Parallel()
	e, site := apptest.New(t, apptest.WithChromium(t)), apptest.SampleSites(t)("galerie")
	resource, in := e.Accepted(site), e.Preset(crawl.Browser, 0)
	in.MaxHops = "0"
	e.StartWorkers()
	result := e.Results(e.AwaitRun(e.Start(in).ID, harvests.Run.Over))[0]
	apptest.Await(t, "the thumbnail is not the screenshot", func() bool {
		return e.Reload(resource).Thumbnail.TakenAt.Equal(result.CapturedAt)
	})
	in.Name += " again"
	assert.Greater(t, e.AwaitRun(e.Start(in).ID, harvests.Run.Over).Revisits, int64(4))

	at := e.StartSites(app.Exposure{})
	viewer, page := e.SignedIn(at, accounts.Viewer), paths.Screenshot("", site, result.CapturedAt)
	picture := paths.Screenshot("/picture", site, result.CapturedAt)
	assert.Contains(t, viewer.Get(at.Staff+paths.Result(result.ID)).Body, html.EscapeString(page))
	assert.Contains(t, viewer.Get(at.Staff+page).Body, "Obraz číslo 3")
	assert.Equal(t, "image/jpeg", viewer.Get(at.Staff+picture).Header.Get("Content-Type"))
	e.TakeDown(access.Order{URL: site})
	for _, path := range []string{page, picture} {
		assert.Equal(t, http.StatusUnavailableForLegalReasons, viewer.Get(at.Staff+path).Status)
	}
}
