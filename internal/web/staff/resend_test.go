package staff_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/views/paths"
)

func TestAFormThatOutlivesItsSessionCanBeSentAgain(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, resource := e.StartSites(app.Exposure{}), paths.Resource(e.Nominated("a.cz").ID)
	curator, typed := e.SignedIn(at, accounts.Curator), "An hour's <b>work</b>\n\"in two lines\""
	e.Clock.Advance(2 * accounts.SessionLife)

	reply := curator.Post(at.Staff+resource+"/comments", url.Values{"text": {typed}})
	require.Equal(t, http.StatusUnauthorized, reply.Status)
	assert.Contains(t, reply.Body, `action="`+resource+`/comments"`)
	assert.Equal(t, typed, reply.Hidden("text"))
	assert.NotContains(t, reply.Body, "<b>")
	secret := url.Values{"new_password": {"a secret"}}
	assert.Equal(t, http.StatusSeeOther, curator.Post(at.Staff+"/account", secret).Status)

	curator = e.SignedIn(at, accounts.Curator)
	assert.NotContains(t, curator.Get(at.Staff+resource).Body, "in two lines")
	curator.Post(at.Staff+resource+"/comments", url.Values{"text": {reply.Hidden("text")}})
	assert.Contains(t, curator.Get(at.Staff+resource).Body, "in two lines")
}
