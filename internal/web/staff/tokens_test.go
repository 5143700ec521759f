package staff_test

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/views/paths"
)

func TestATokenIsShownOnceAndRevokedFromItsPage(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at, program := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	operator, page := e.SignedIn(at, accounts.Operator), at.Staff+paths.MyTokens
	assert.Contains(t, operator.Get(at.Staff+"/account").Body, paths.MyTokens)
	assert.Equal(t, http.StatusUnprocessableEntity, operator.Post(page, nil).Status)

	made := operator.Post(page, url.Values{"name": {"<monitoring>"}, "life": {"30d"}})
	token := regexp.MustCompile(`waadmin_\w{26}`).FindString(made.Body)
	program.Header.Set("Authorization", "Bearer "+token)
	require.Equal(t, http.StatusOK, program.Get(at.Staff+"/metrics").Status)
	assert.Equal(t, http.StatusSeeOther, program.Get(page).Status, "a token opens no page")

	list := operator.Get(page).Body
	assert.NotContains(t, list, token)
	assert.Regexp(t, `(?s)&lt;monitoring&gt;.*15.Jul.2026 12:00.*15.Jun.2026 12:00`, list)
	revoke := at.Staff + regexp.MustCompile(`/account/tokens/\d+/revoke`).FindString(list)
	assert.Equal(t, http.StatusNotFound, e.SignedIn(at, accounts.Curator).Post(revoke, nil).Status)
	assert.Equal(t, http.StatusSeeOther, operator.Post(revoke, nil).Status)
	assert.Equal(t, http.StatusUnauthorized, program.Get(at.Staff+"/metrics").Status)
}
