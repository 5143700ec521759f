package staff_test

import (
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
)

// whoMay is written apart from the routes, so that opening one takes two edits.
// A GET route is for every role unless listed; any other must be listed.
var whoMay = map[string]string{
	"GET /healthz":      anyone,
	"GET /_wa/static/*": anyone,
	"GET /_wa/prefer":   anyone,
	"GET /_wa/logo":     anyone,
	"* /sign-in":        anyone,
	"* /join/:token":    anyone,
	"POST /sign-out":    everyRole,
	"* /account":        everyRole,

	"GET /users":           "",
	"* /users/new":         "",
	"* /users/:id":         "",
	"POST /users/:id/link": "",

	"GET /sign-in/sso":          anyone,
	"GET /sign-in/sso/callback": anyone,
	"GET /join/:token/sso":      anyone,

	"GET /jobs":            "operator",
	"GET /jobs/:id":        "operator",
	"POST /jobs/retry":     "operator",
	"POST /jobs/:id/retry": "operator",
	"GET /metrics":         "operator",

	"* /account/tokens":                    everyRole,
	"POST /account/tokens/:token/revoke":   everyRole,
	"* /users/:id/tokens":                  "",
	"POST /users/:id/tokens/:token/revoke": "",

	"* /resources/new":           "curator",
	"* /resources/import":        "curator",
	"* /resources/:id/edit":      "curator",
	"* /resources/:id/rating":    "curator",
	"* /resources/:id/decision":  "curator",
	"POST /resources/:id/reopen": "curator",
	"GET /resources/known":       "curator",
	"POST /resources/suggest":    "curator",
	"* /resources/bulk":          "curator",
	"GET /resources/queue":       "curator",
	"* /resources/queue/:id":     "curator",
	"* /resources/:id/seeds":     "curator",
	"* /resources/:id/merge":     "curator",
	"* /resources/:id/thumbnail": "curator",
	"POST /resources/:id/retake": "curator",
	"POST /resources/:id/check":  "curator",
	"* /resources/:id/answer":    "curator",

	"POST /results/:id":              "curator",
	"POST /results/bulk":             "curator",
	"POST /results/:id/assign":       "curator",
	"POST /results/:id/accept":       "curator",
	"POST /results/:id/pin":          "curator",
	"POST /results/:id/unpin":        "curator",
	"POST /results/:id/hide":         "curator",
	"POST /results/:id/show":         "curator",
	"POST /resources/:id/quality":    "curator",
	"GET /results/:id/log":           harvesters,
	"POST /results/:id/mend/:remedy": harvesters,
	"POST /problems/:id":             harvesters,
	"* /resources/:id/problems/new":  harvesters,
	"* /settings/quality":            "",

	"* /resources/:id/comments":                    workers,
	"POST /resources/:id/comments/:comment/remove": workers,
	"* /resources/views":                           everyRole,
	"POST /resources/views/:id/remove":             everyRole,
	// An import's own kind says who may see it.
	"* /imports/:id":            everyRole,
	"POST /imports/:id/confirm": everyRole,

	"POST /archive/reindex":          "operator",
	"POST /archive/texts":            "",
	"POST /archive/texts/rebuild":    "operator",
	"POST /archive/checks":           "operator",
	"* /archive/ingests":             harvesters,
	"POST /runs/:id/captures":        "curator contract-officer operator",
	"POST /resources/:id/captures":   "curator contract-officer operator",
	"POST /collections/:id/captures": "curator contract-officer operator",

	"GET /nominations":              "curator",
	"POST /nominations/:id":         "curator",
	"POST /nominations/:id/take":    "curator",
	"POST /nominations/:id/discard": "curator",

	"* /collections/new":                       "curator",
	"POST /collections/:id":                    "curator",
	"* /collections/:id/edit":                  "curator",
	"POST /collections/:id/delete":             "curator",
	"POST /collections/:id/members/remove":     "curator",
	"* /collections/:id/image":                 "curator",
	"POST /collections/:id/image/remove":       "curator",
	"* /collections/:id/files":                 "curator",
	"POST /collections/:id/files/:file/remove": "curator",

	"* /settings":                "",
	"* /settings/portal":         "",
	"* /settings/harvests":       "",
	"* /settings/logo":           "",
	"POST /settings/logo/remove": "",
	"GET /letters":               correspondents,
	"GET /letters/:id":           correspondents,
	"POST /letters/:id/retry":    correspondents,
	"POST /letters/:id/cancel":   correspondents,

	"* /publishers/new":                             officer,
	"POST /publishers/:id":                          officer,
	"* /publishers/:id/edit":                        officer,
	"POST /publishers/:id/contacts/:contact/remove": officer,
	"* /contracts/new":                              officer,
	"POST /contracts/:id":                           officer,
	"* /contracts/:id/edit":                         officer,
	"* /contracts/import":                           officer,
	"* /contracts/:id/addendum":                     officer,
	"* /contracts/:id/correction":                   officer,
	"* /contracts/:id/letter":                       officer,
	"* /contracts/:id/files":                        officer,
	"POST /contracts/:id/files/:file/remove":        officer,
	"* /contracts/settings":                         officer,
	"* /contracts/templates/:kind/:lang":            officer,
	"* /publishers/:id/merge":                       officer,
	"* /publishers/:id/timeline":                    officer,
	"* /publishers/:id/contacts/:contact":           officer,
	"POST /publishers/:id/contacts/:contact/export": officer,
	"POST /publishers/:id/contacts/:contact/erase":  officer,
	"* /resources/:id/publisher":                    officer,

	"POST /contracts/seeder/:id/settle": officer,
	"POST /contracts/seeder/:id/reopen": officer,

	"* /takedowns/new":         officer,
	"* /takedowns/import":      officer,
	"POST /takedowns/:id":      officer,
	"* /takedowns/:id/preview": "curator contract-officer",

	"* /resources/:id/record":            "cataloguer",
	"* /collections/:id/record":          "cataloguer",
	"POST /records/:id/versions/:number": "cataloguer",
	"* /records/bulk":                    "cataloguer",
	"POST /records/start":                "cataloguer",
	"* /records/import":                  "cataloguer",
	"* /subjects/import":                 "cataloguer",
	"* /news/new":                        "cataloguer",
	"* /news/:id":                        "cataloguer",
	"POST /news/:id/delete":              "cataloguer",

	"* /harvests/new":      harvesters,
	"POST /harvests/:id":   harvesters,
	"* /harvests/:id/edit": harvesters,
	"* /harvests/:id/list": harvesters,

	"POST /harvests/:id/delete":     harvesters,
	"POST /harvests/:id/put-away":   harvesters,
	"POST /harvests/:id/bring-back": harvesters,

	"GET /harvests/dates":        harvesters,
	"POST /harvests/never":       harvesters,
	"* /presets/new":             harvesters,
	"POST /presets/:id":          harvesters,
	"* /presets/:id/edit":        harvesters,
	"POST /presets/:id/delete":   harvesters,
	"* /resources/schedules":     harvesters,
	"* /resources/:id/schedules": harvesters,
	"POST /runs/:id":             harvesters,
	"POST /runs/:id/pause":       harvesters,
	"POST /runs/:id/resume":      harvesters,
	"* /runs/:id/exclude":        harvesters,
	"GET /runs/:id/log":          harvesters,

	"POST /resources/:id/schedules/:schedule/remove": harvesters,

	"POST /runs/:id/cancel":     harvesters,
	"GET /runs/:id/files/:file": harvesters,

	"* /engines/template":       "",
	"* /profiles/new":           harvesters,
	"POST /profiles/:id":        harvesters,
	"* /profiles/:id/edit":      harvesters,
	"* /profiles/:id/file":      harvesters,
	"POST /profiles/:id/delete": harvesters,
	"* /record":                 harvesters,
	"* /remote/:token":          harvesters,
	"GET /remote/:token/frame":  harvesters,
	"PUT /remote/:token/input":  harvesters,
	// A behaviour's own kind may ask for more.
	"* /behaviours/new":           harvesters,
	"POST /behaviours/:id":        harvesters,
	"POST /behaviours/:id/delete": harvesters,
}

const (
	anyone         = "anyone"
	everyRole      = "curator contract-officer cataloguer operator viewer"
	workers        = "curator contract-officer cataloguer operator"
	correspondents = "curator contract-officer operator"
	officer        = "contract-officer"
	harvesters     = "curator operator"
)

func allowed(t *testing.T, route web.Route) string {
	t.Helper()
	method := strings.Replace(route.Method, http.MethodHead, http.MethodGet, 1)
	for _, key := range []string{method + " " + route.Path, "* " + route.Path} {
		if roles, listed := whoMay[key]; listed {
			return roles
		}
	}
	require.Equal(t, http.MethodGet, method, "%v is not in whoMay", route)
	return everyRole
}

// mounted are the API's, whose own test has a table of every operation.
var mounted = []string{"/api/*", "/wasapi/*"}

var parameter = regexp.MustCompile(`:\w+|\*`)

func TestEveryRouteAdmitsOnlyThoseWhomItNames(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	router, _, _ := e.Routers(app.Exposure{})
	routes := router.Routes()
	require.Greater(t, len(routes), 80)

	for _, role := range append(accounts.Roles(), "") {
		browser, program := apptest.NewClient(t), apptest.NewClient(t)
		if role != "" {
			browser = e.SignedIn(at, role)
			program.Header.Set("Authorization", "Bearer "+e.Token(e.User(role)))
		}
		for route, needs := range routes {
			require.NotEmpty(t, needs, "%v names nobody", route)
			if route.Path == "/sign-out" && role != "" || slices.Contains(mounted, route.Path) {
				continue
			}
			client := browser
			if route.Path == "/metrics" {
				client = program
			}
			reply := client.Send(
				route.Method, at.Staff+parameter.ReplaceAllString(route.Path, "99"), "", nil,
			)
			sentToSignIn := strings.HasPrefix(reply.Header.Get("Location"), "/sign-in") ||
				reply.Status == http.StatusUnauthorized
			roles := allowed(t, route)
			may := roles == anyone || role == accounts.Administrator ||
				slices.Contains(strings.Fields(roles), string(role))
			assert.Equal(t, !may && role == "", sentToSignIn, "%v for %q", route, role)
			assert.Equal(
				t, !may && role != "", reply.Status == http.StatusForbidden, "%v for %q", route, role,
			)
			assert.Less(t, reply.Status, 500, "%v for %q", route, role)
		}
	}
}

func TestThePublicSitesTakeNothingButNominationsConsentsAndHarvests(t *testing.T) {
	t.Parallel()
	_, portalSite, replaySite := apptest.New(t).Routers(app.Exposure{})
	for _, router := range []*web.Router{portalSite, replaySite} {
		for route, needs := range router.Routes() {
			assert.Equal(t, web.Anyone, needs, route)
			takesForms := slices.Contains([]string{"/nominate", "/consent/:token", "/oai"}, route.Path)
			// Replay looks up the answer that a POST once got.
			looksUp := router == replaySite && (route.Path == "/web/*" || route.Path == "/*")
			if !looksUp && (router != portalSite || !takesForms) {
				assert.Contains(t, []string{http.MethodGet, http.MethodHead}, route.Method, route)
			}
		}
	}
}

func TestOnlyAdministratorsSeeTheHistoryOfAccounts(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	other := e.User(accounts.Operator)
	page := at.Staff + paths.History(other.Object())
	viewer := e.SignedIn(at, accounts.Viewer)
	assert.Equal(t, http.StatusForbidden, viewer.Get(page).Status)
	assert.NotContains(t, viewer.Get(at.Staff).Body, other.Name)
	assert.Contains(t, e.SignedIn(at, accounts.Administrator).Get(page).Body, other.Name)
}

func TestAWriteFromAnotherPortIsRefused(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	curator := e.SignedIn(at, accounts.Curator)
	for _, header := range []http.Header{{"Sec-Fetch-Site": {"same-site"}}, {"Origin": {at.Replay}}} {
		curator.Header = header
		reply := curator.Post(at.Staff+"/resources/new", url.Values{"url": {"a.cz"}})
		assert.Equal(t, http.StatusForbidden, reply.Status)
	}
	counts, err := e.Resources.Counts(t.Context())
	require.NoError(t, err)
	assert.Empty(t, counts)
}

func TestSigningInLeadsBackToThePageButNeverOffTheSite(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	form := url.Values{"name": {e.User(accounts.Viewer).Name}, "password": {apptest.Password}}
	client := apptest.NewClient(t)
	door := client.Get(at.Staff + "/resources?q=a").Header.Get("Location")

	reply := client.Post(at.Staff+door, form)
	assert.Equal(t, "/resources?q=a", reply.Header.Get("Location"))
	assert.Contains(t, reply.Header.Get("Set-Cookie"), "HttpOnly; SameSite=Lax")
	assert.Equal(t, "/", client.Post(at.Staff+"/sign-in?next=//evil.cz", form).Header.Get("Location"))

	client.Post(at.Staff+"/sign-out", nil)
	assert.Equal(t, http.StatusSeeOther, client.Get(at.Staff+"/resources").Status)
}

func TestHealthFollowsTheDatabase(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.Log = slog.New(slog.DiscardHandler) })
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	assert.Equal(t, http.StatusOK, client.Get(at.Staff+"/healthz").Status)
	apptest.ProxyClient(t, at) // The proxy needs the database to start.
	e.Config.Pool.Close()
	assert.Equal(t, http.StatusServiceUnavailable, client.Get(at.Staff+"/healthz").Status)
}
