package app_test

import (
	"fmt"
	"net/http"
	"path"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/harvests"
)

func TestACaptureWithMissingImagesIsFlaggedPatchedAndPassedByKeyboard(t *testing.T) {
	t.Parallel()
	var picturesWork atomic.Bool
	e := apptest.New(t)
	e.Accepted(apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			fmt.Fprint(w, `<title>Sad</title><p>Jabloně kvetou.</p><img src=a.svg><img src=b.svg>`)
		case picturesWork.Load() && path.Ext(r.URL.Path) == ".svg":
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)
		default:
			http.NotFound(w, r)
		}
	})), "Ovocný sad")
	e.StartWorkers()
	run := e.AwaitRun(e.Start(apptest.Definition()).ID, harvests.Run.Over)
	require.NoError(t, e.Quality.CheckRun(t.Context(), run.ID))
	at, b := e.StartSites(app.Exposure{}), browsertest.New(t, "en")
	b.Open(at.Staff + "/results")
	b.Type("name", e.User(accounts.Curator).Name)
	b.Type("password", apptest.Password)
	b.Press("Sign in")
	require.Contains(t, b.Text(), "Missing images")

	b.Press("Ovocný sad")
	require.Contains(t, b.Text(), "2 of 2.")
	picturesWork.Store(true)
	b.Press("Fetch what is missing")
	b.Await(`/After\s*Pass/.test(document.body.innerText)`)
	assert.Contains(t, b.Text(), "The automatic checks found nothing.")

	page := browsertest.Evaluate[string](b, "location.href")
	b.Open(browsertest.Evaluate[string](b, `document.querySelector("iframe").src`))
	b.Await(`[...document.images].filter(i => i.naturalWidth == 9).length == 2`)
	b.Open(page)
	b.Await(`document.activeElement.name == "in_order"`)
	b.StrikeToLeave("14p\r")
	assert.Contains(t, b.Text(), "Nothing to check")
	b.Open(page)
	assert.Contains(t, b.Text(), "In order: Content, Media")
}
