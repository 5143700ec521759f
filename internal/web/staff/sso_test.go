package staff_test

import (
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/accounts/sso"
	"github.com/waadmin/waadmin/internal/accounts/sso/ssotest"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/views/paths"
)

// federation is a staff site with a real provider.
type federation struct {
	*apptest.Env
	t        *testing.T
	provider *ssotest.Provider
	staff    string
}

func (f *federation) serve(clientSecret string) {
	provider, err := sso.New(sso.Settings{
		Issuer: f.provider.URL, ClientID: ssotest.ClientID, ClientSecret: clientSecret,
		Scopes: []string{"profile", "email"}, GroupsClaim: "groups", Name: "Library ID",
		Roles: []string{"cn=web,ou=staff=curator", "it=operator", "it=viewer"},
	}, f.Config.Guard)
	require.NoError(f.t, err)
	f.staff = f.StartSites(app.Exposure{Provider: provider}).Staff
	f.provider.Register(f.staff + paths.SSOCallback)
}

// authorize goes as far as the callback, and gives its address. Changes are pairs of a
// parameter and a value, which are replaced on the way to the provider.
func (f *federation) authorize(c *apptest.Client, start, name string, changes ...string) string {
	request, err := url.Parse(c.Get(f.staff + start).Header.Get("Location"))
	require.NoError(f.t, err)
	query := request.Query()
	require.Equal(f.t, "S256", query.Get("code_challenge_method"))
	for i := 0; i < len(changes); i += 2 {
		query.Set(changes[i], changes[i+1])
	}
	request.RawQuery = query.Encode()
	next := c.Get(request.String()).Header.Get("Location")
	if _, id, asked := strings.Cut(next, "authRequestID="); asked {
		form := url.Values{"id": {id}, "username": {name}, "password": {ssotest.Password}}
		next = c.Post(f.provider.URL+"/login/username", form).Header.Get("Location")
		next = c.Get(next).Header.Get("Location")
	}
	return next
}

func (f *federation) signIn(start, name string, changes ...string) apptest.Reply {
	c := apptest.NewClient(f.t)
	return c.Follow(f.authorize(c, start, name, changes...))
}

func TestSingleSignOnAtARealProvider(t *testing.T) {
	t.Parallel()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	f := &federation{t: t, provider: ssotest.Start(t), Env: apptest.New(t, func(c *app.Config) {
		c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})}
	f.serve(ssotest.ClientSecret)
	refused := func(reply apptest.Reply, status int, text string) {
		t.Helper()
		assert.Equal(t, status, reply.Status)
		assert.Contains(t, reply.Body, text)
		assert.NotContains(t, strings.Join(reply.Header.Values("Set-Cookie"), " "), "session")
	}
	door := apptest.NewClient(t).Follow(f.staff + "/account").Body
	assert.Contains(t, door, `href="/sign-in/sso?next=%2Faccount">Sign in with Library ID`)

	// Groups give roles, anew at each sign-in.
	const start = paths.SSO + "?next=/account"
	f.provider.SetGroups("keeper", "cn=web,ou=staff", "choir")
	assert.Regexp(t, `(?s)keeper@library.example.*>Curator<`, f.signIn(start, "keeper").Body)
	f.provider.InIDToken.Store(true)
	f.provider.SetGroups("keeper", "it")
	assert.Contains(t, f.signIn(start, "keeper").Body, ">Operator, Viewer<")
	f.provider.SetGroups("singer", "choir")
	refused(f.signIn(start, "singer"), 403, "You have no role")

	// A reply counts once, in the browser that asked for it, with its nonce and its verifier.
	c, other := apptest.NewClient(t), apptest.NewClient(t)
	callback := f.authorize(c, paths.SSO+"?next=//elsewhere.example", "keeper")
	refused(other.Get(callback), 400, "has run out")
	other.Get(f.staff + start)
	refused(other.Get(callback), 400, "has run out")
	assert.Equal(t, "/", c.Get(callback).Header.Get("Location"))
	refused(c.Get(callback), 400, "has run out")
	refused(f.signIn(start, "keeper", "nonce", "another"), 502, "does not work")
	refused(f.signIn(start, "keeper", "code_challenge", strings.Repeat("A", 43)), 502, "not work")
	refused(f.signIn(start, "keeper", "prompt", "none"), 403, "did not sign you in")

	// A local account is handed over by its link, not by its name.
	local := f.User(accounts.Administrator)
	f.provider.SetGroups(local.Name, "it")
	refused(f.signIn(start, local.Name), 409, "exists already")
	link, err := f.Accounts.ResetLink(t.Context(), f.Admin, local.ID)
	require.NoError(t, err)
	join := paths.Join(link.Token) + "/sso"
	assert.Contains(t, other.Get(f.staff+paths.Join(link.Token)).Body, join)
	assert.Contains(t, f.signIn(join, local.Name).Body, "Library "+local.Name)
	refused(f.signIn(join, local.Name), 404, "no longer works")

	// Neither a wrong secret nor a provider that is down stops passwords.
	f.serve("a mistyped secret")
	refused(f.signIn(start, "keeper"), 502, "does not work")
	f.provider.Close()
	f.serve(ssotest.ClientSecret)
	refused(other.Get(f.staff+start), 502, "does not work")
	form := url.Values{"name": {f.User(accounts.Viewer).Name}, "password": {apptest.Password}}
	assert.Equal(t, http.StatusSeeOther, other.Post(f.staff+"/sign-in", form).Status)

	logged, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	for _, cause := range []string{"groups=[choir]", "nonce", "invalid_grant", "invalid_client"} {
		assert.Contains(t, string(logged), cause)
	}
	for _, secret := range []string{"the client", "mistyped", link.Token, "code="} {
		assert.NotContains(t, string(logged), secret)
	}
}
