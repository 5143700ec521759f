package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/resources"
)

func (w walk) signInAs(u accounts.User) {
	w.Open(w.at.Staff + "/sign-in")
	w.Type("name", u.Name)
	w.Type("password", apptest.Password)
	w.Press("Sign in")
}

func TestThreeCuratorsRateOnePostponesAndTheSiteComesBack(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.Chromium = browsertest.Chromium(t) })
	stopWorkers := e.StartWorkers()
	w := walk{Browser: browsertest.New(t, "en"), t: t, at: e.StartSites(app.Exposure{})}
	curators := []accounts.User{
		e.User(accounts.Curator),
		e.User(accounts.Curator),
		e.User(accounts.Curator),
	}
	w.signInAs(curators[0])
	w.nominateFromPaste(apptest.SampleSites(t)("hvezdarna"))

	for i, keys := range []string{"5", "3cToo new.\x1b", "3"} {
		w.Press("Sign out")
		w.signInAs(curators[i])
		w.Press("Rating queue")
		w.Await(`document.querySelector(".thumbnail img")?.naturalWidth > 0`)
		w.Await(`document.activeElement.name === "score"`)
		require.NotContains(t, w.Text(), "Mean")
		w.Strike(keys)
		w.StrikeToLeave("\r")
		require.Contains(t, w.Text(), "You have rated everything")
	}
	require.Contains(t, w.Text(), "For discussion")
	w.Press("Hvězdárna Na Větrníku")
	require.Contains(t, w.Text(), "Mean 0.67 (3 ratings)")
	w.Click("[name=outcome][value=postponed]")
	w.Type("until", "1. 9. 2026")
	w.Type("reason", "Wait for the autumn.")
	w.Press("Record the decision")
	w.Press("Home")
	require.NotContains(t, w.Text(), "To rate")

	stopWorkers()
	e.Clock.Advance(78 * 24 * time.Hour)
	e.StartWorkers()
	apptest.Await(t, "it stayed postponed", func() bool {
		counts, err := e.Resources.Counts(t.Context())
		return err == nil && counts[resources.InRating] == 1
	})
	w.signInAs(curators[1])
	w.Press("Rate")
	for _, text := range []string{"Earlier: round 1", "Too new.", "Wait for the autumn."} {
		assert.Contains(t, w.Text(), text)
	}
	assert.Empty(t, w.Troubles())
}

func (w walk) nominateFromPaste(address string) {
	w.Press("Nominate a site")
	w.Type("url", " "+strings.ToUpper(address)+"?utm_source=mail")
	w.AwaitText("does not know")
	w.Await(`document.forms[2].elements.language.value === "cs"`)
	require.Contains(
		w.t, browsertest.Evaluate[string](w.Browser, "document.forms[2].elements.title.value"),
		"Hvězdárna",
	)
	w.Set("title", "Hvězdárna Na Větrníku")
	w.Press("Nominate")

	w.Open(w.at.Staff + "/resources/new")
	w.Type("url", address+"en/")
	w.AwaitText("Part of: Hvězdárna Na Větrníku")
}
