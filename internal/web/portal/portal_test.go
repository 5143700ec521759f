package portal_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/views/paths"
)

func TestThePortalShowsPublishedRecordsAndNothingElse(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	published, drafted := e.Accepted("a.cz", "Žlutý časopis"), e.Accepted("b.cz", "Unfinished")
	noted := published.Details()
	noted.Note = "For colleagues"
	require.NoError(t, e.Resources.Edit(t.Context(), e.Admin, published.ID, noted))
	e.Catalogue(published, dublincore.Published)
	e.Catalogue(drafted, dublincore.Draft)

	for _, path := range []string{"/", "/search?q=zluty", paths.Resource(published.ID)} {
		body := client.Get(at.Portal + path).Body
		assert.Contains(t, body, "Žlutý časopis", path)
		assert.Contains(t, body, "Reading room", path)
		assert.NotContains(t, body, "Unfinished", path)
		assert.NotContains(t, body, "For colleagues", path)
	}
	assert.Contains(t, client.Get(at.Portal+"/search?q=unfinished%00%ff").Body, "Nothing matches")
	for _, path := range []string{
		paths.Resource(drafted.ID), "/resources/99", "/resources/x", "/users",
	} {
		assert.Equal(t, http.StatusNotFound, client.Get(at.Portal+path).Status, path)
	}
}

func TestAChosenLanguageBeatsTheBrowsers(t *testing.T) {
	t.Parallel()
	at, client := apptest.New(t).StartSites(app.Exposure{}), apptest.NewClient(t)
	client.Header.Set("Accept-Language", "cs-CZ, en;q=0.5")
	assert.Contains(t, client.Get(at.Portal).Body, `<html lang="cs" data-theme="system"`)
	reply := client.Follow(at.Portal + "/_wa/prefer?lang=en&theme=dark&back=/search")
	assert.Contains(t, reply.Body, `<html lang="en" data-theme="dark"`)
}
