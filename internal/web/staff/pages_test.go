package staff_test

import (
	"html"
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/accounts/sso/ssotest"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/views/paths"
)

// switchToCzech gives the address behind a page's switch of language.
func switchToCzech(t *testing.T, page apptest.Reply) string {
	t.Helper()
	link := regexp.MustCompile(`/_wa/prefer\?[^"]*lang=cs`).FindString(page.Body)
	require.NotEmpty(t, link)
	return html.UnescapeString(link)
}

func TestVersionsAndSubjectsAreShownInWordsAndNotInCodes(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, site := e.StartSites(app.Exposure{}), e.Accepted("a.cz")
	e.Catalogue(site, dublincore.Draft)
	record := e.Describe(site.Object(), dublincore.Draft, apptest.Under("conspectus:8"),
		apptest.Saying(metadata.Type, "MovingImage"), apptest.Saying(metadata.Periodicity, "biweekly"))
	c := e.SignedIn(at, accounts.Cataloguer)

	for lang, want := range map[string][]string{
		"en": {"Moving image", "Every two weeks", "Conspectus"},
		"cs": {"Pohyblivý obraz", "Jednou za dva týdny", "Konspekt"},
	} {
		c.Header.Set("Accept-Language", lang)
		versions := c.Get(at.Staff + paths.Versions(record.ID)).Body
		for _, page := range []string{versions, c.Get(at.Staff + paths.History(record.Object())).Body} {
			assert.Contains(t, page, want[0])
			assert.Contains(t, page, want[1])
			assert.NotContains(t, page, "MovingImage")
		}
		assert.Contains(t, versions, html.EscapeString(record.Subjects[0].Label(lang).Text))
		assert.Regexp(t, `scheme=conspectus">\s*`+want[2], c.Get(at.Staff+"/subjects").Body)
	}
}

func TestAPageThatOutlivesItsSessionKeepsWhatIsTypedAndGoesOnAfterSignIn(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, curator, b := e.StartSites(app.Exposure{}), e.User(accounts.Curator), browsertest.New(t, "en")
	e.Nominated("known.cz")
	b.SignIn(at.Staff, curator.Name, apptest.Password)
	b.Open(at.Staff + "/resources?sort=title")
	e.Clock.Advance(2 * accounts.SessionLife)

	browsertest.Evaluate[string](b, `document.getElementById("filter").value = "other"`)
	const ask = `document.getElementById("filter").dispatchEvent(new Event("input", {bubbles: true}))`
	browsertest.Evaluate[bool](b, ask)
	b.AwaitText("You are no longer signed in")
	b.Await(`document.getElementById("filter").value == "other"`)

	// Signing in by the notice's link, beside the page, leads to that page.
	assert.Equal(t, at.Staff+"/resources?sort=title", browsertest.Evaluate[string](b, `
		fetch(document.querySelector("#signed-out a").href, {
			method: "POST",
			body: new URLSearchParams({name: "`+curator.Name+`", password: "`+apptest.Password+`"}),
		}).then(reply => reply.url)`))
	browsertest.Evaluate[bool](b, `window.dispatchEvent(new Event("focus")) && `+ask)
	b.AwaitText("Nothing matches")
	assert.NotContains(t, b.Text(), "no longer signed in")
}

func TestARefusedSingleSignOnCanBeReadInTheOtherLanguage(t *testing.T) {
	t.Parallel()
	f := &federation{t: t, provider: ssotest.Start(t), Env: apptest.New(t)}
	f.serve(ssotest.ClientSecret)
	f.provider.SetGroups("singer", "choir")
	c := apptest.NewClient(t)
	refusal := c.Get(f.authorize(c, paths.SSO+"?next=/account", "singer"))
	require.Contains(t, refusal.Body, "You have no role")

	czech := c.Follow(f.staff + switchToCzech(t, refusal)).Body
	assert.Contains(t, czech, "nemáte žádnou roli")
	assert.Contains(t, czech, `href="/sign-in?next=%2Faccount"`)
	assert.Contains(t, c.Get(f.staff+"/sign-in?refused=nav.home").Body, `type="password"`)
}

func TestSwitchingTheLanguageAfterAFailedActionLeadsToItsPage(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, resource := e.StartSites(app.Exposure{}), paths.Resource(e.Nominated("a.cz").ID)
	c := e.SignedIn(at, accounts.Curator)
	failed := c.Post(at.Staff+resource+"/comments/7/remove", nil)
	require.GreaterOrEqual(t, failed.Status, http.StatusBadRequest)

	assert.Equal(t, http.StatusOK, c.Follow(at.Staff+switchToCzech(t, failed)).Status)
}
