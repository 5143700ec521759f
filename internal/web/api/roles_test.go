package api_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web/api"
)

// whoMay is written apart from the operations, so that opening one takes two edits. An
// administrator may do all. A GET is for every role unless listed; any other must be listed.
var whoMay = map[string]string{
	"curator": `
		POST /resources, PATCH /resources/ID, POST /resources/bulk, POST /resources/imports
		PUT /resources/ID/seeds, POST /resources/ID/merge, POST /resources/ID/check
		POST /resources/ID/answer, PUT /resources/ID/picture, POST /resources/ID/retake
		POST /resources/ID/votes, POST /resources/ID/decision, POST /resources/ID/reopen
		GET /nominations, GET /nominations/ID, DELETE /nominations/ID
		POST /nominations/ID/take, POST /nominations/ID/dismiss
		POST /collections, PATCH /collections/ID, DELETE /collections/ID
		POST /collections/ID/members, DELETE /collections/ID/members/ID
		PUT /collections/ID/picture, DELETE /collections/ID/picture
		POST /collections/ID/files, DELETE /collections/ID/files/ID
		POST /results/assign, POST /results/approve, POST /results/ID/checks
		POST /results/ID/accept, POST /results/ID/pin, POST /results/ID/unpin
		POST /results/ID/hide, POST /results/ID/show, PATCH /resources/ID/norms`,
	"contract-officer": `
		POST /publishers, PATCH /publishers/ID, POST /publishers/ID/merge
		POST /publishers/ID/contacts, PATCH /publishers/ID/contacts/ID
		DELETE /publishers/ID/contacts/ID, POST /publishers/ID/contacts/ID/erase
		POST /publishers/ID/contacts/ID/export, POST /publishers/ID/timeline
		PUT /resources/ID/publisher, POST /contracts, PATCH /contracts/ID, POST /contracts/imports
		POST /contracts/ID/addenda, POST /contracts/ID/corrections, POST /contracts/ID/end
		POST /contracts/ID/request, POST /contracts/ID/files, DELETE /contracts/ID/files/ID
		GET /templates/ID/ID, PATCH /templates/ID/ID
		GET /settings/contracts, PATCH /settings/contracts
		POST /takedowns, POST /takedowns/ID/lift, POST /takedowns/imports
		POST /impact/contract, POST /impact/takedown
		POST /disagreements/ID/settle, POST /disagreements/ID/reopen`,
	"cataloguer": `
		PATCH /resources/ID/record, POST /resources/ID/record/restore
		PATCH /collections/ID/record, POST /collections/ID/record/restore
		GET /resources/ID/record/suggestions, GET /collections/ID/record/suggestions
		POST /records/bulk, POST /records/start, POST /records/imports, POST /subjects/imports
		POST /news, PATCH /news/ID, DELETE /news/ID`,
	"operator": `
		POST /archive/reindex, POST /fixity-checks, POST /texts/rebuild
		GET /jobs, GET /jobs/ID, POST /jobs/ID/retry`,
	"curator operator": `
		POST /harvests, PATCH /harvests/ID, PUT /harvests/ID/list, GET /harvests/ID/seeds
		DELETE /harvests/ID, POST /harvests/ID/put-away, POST /harvests/ID/bring-back
		POST /harvests/ID/runs, POST /resources/ID/schedules, DELETE /resources/ID/schedules/ID
		POST /runs/ID/pause, POST /runs/ID/resume, POST /runs/ID/cancel, POST /runs/ID/retry
		POST /runs/ID/exclusions, GET /runs/ID/seeds, GET /runs/ID/log
		POST /presets, PATCH /presets/ID, DELETE /presets/ID, POST /presets/ID/trial
		POST /profiles, PATCH /profiles/ID, DELETE /profiles/ID
		POST /profiles/ID/check, PUT /profiles/ID/state
		POST /behaviours, PATCH /behaviours/ID, DELETE /behaviours/ID
		PATCH /settings/never-crawled, POST /results/ID/mends, POST /problems, PATCH /problems/ID
		GET /ingests, POST /ingests, GET /wasapi/v1/webdata, GET /wasapi/v1/download/ID`,
	"curator contract-officer operator": `
		GET /letters, GET /letters/ID, POST /letters/ID/retry, POST /letters/ID/cancel
		POST /runs/ID/export, POST /resources/ID/export, POST /collections/ID/export`,
	"curator contract-officer cataloguer operator": `
		POST /resources/ID/comments, DELETE /resources/ID/comments/ID`,
	// An import's own kind says who may see it.
	everyRole: `POST /views, DELETE /views/ID, PATCH /imports/ID, POST /imports/ID/confirm`,
	"": `
		GET /users, POST /users, GET /users/ID, PATCH /users/ID, POST /users/ID/link
		GET /settings/selection, PATCH /settings/selection, GET /settings/portal
		PATCH /settings/portal, GET /settings/quality, PATCH /settings/quality
		GET /settings/harvests, PATCH /settings/harvests, GET /settings/heritrix
		PATCH /settings/heritrix, PATCH /settings/search, PUT /logo, DELETE /logo`,
}

const everyRole = "curator contract-officer cataloguer operator viewer"

var parameter = regexp.MustCompile(`\{\w+\}`)

func tableOfRoles() map[string][]string {
	table := map[string][]string{}
	for roles, routes := range whoMay {
		for _, route := range regexp.MustCompile(`[,\n]`).Split(strings.TrimSpace(routes), -1) {
			table[strings.TrimSpace(route)] = append(strings.Fields(roles), "administrator")
		}
	}
	return table
}

func TestEveryOperationAdmitsOnlyThoseWhomTheTableNames(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	callers := map[string]caller{"anonymous": as(), "signed in": as()}
	callers["signed in"] = caller{e.SignedIn(as().at, accounts.Administrator), t, as().at}
	for _, role := range accounts.Roles() {
		callers[string(role)] = as(role)
	}
	unused := tableOfRoles()
	for path, operations := range as().document().Paths {
		for method, o := range operations {
			method = strings.ToUpper(method)
			route := method + " " + parameter.ReplaceAllString(strings.TrimPrefix(path, api.Prefix), "ID")
			roles, listed := unused[route]
			if delete(unused, route); !listed {
				require.Equal(t, http.MethodGet, method, "%s is not in whoMay", route)
				roles = append(strings.Fields(everyRole), "administrator")
			}
			assert.ElementsMatch(t, roles, o.Roles, "what the document says of %s", route)
			for who, c := range callers {
				got := c.try(method, parameter.ReplaceAllString(path, "99"), fields{})
				switch {
				case c.Header.Get("Authorization") == "":
					assert.Equal(t, http.StatusUnauthorized, got.Status, "%s for %s", route, who)
				case !slices.Contains(roles, who):
					assert.Equal(t, http.StatusForbidden, got.Status, "%s for %s", route, who)
				default:
					assert.NotContains(t, []int{401, 403, 500}, got.Status, "%s for %s", route, who)
				}
			}
		}
	}
	assert.Empty(t, unused, "these are no operations")
}

func TestATokenFollowsItsAccount(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	admin, curator := as(accounts.Administrator), as(accounts.Curator)
	account := "/users/" + curator.get("/me").text("id")

	admin.must("PATCH", account, fields{"roles": []string{"viewer"}}, "*")
	assert.Equal(t, http.StatusForbidden,
		curator.try("POST", "/resources", fields{"url": "a.cz"}).Status)
	assert.Equal(t, http.StatusForbidden, curator.try("GET", "/history/user/1", nil).Status)

	admin.must("PATCH", account, fields{"disabled": true}, "*")
	refused := curator.try("GET", "/me", nil)
	assert.Equal(t, http.StatusUnauthorized, refused.Status)
	assert.Equal(t, `Bearer realm="waadmin"`, refused.Header.Get("WWW-Authenticate"))
}

func TestVotesStayHiddenUntilOneHasVoted(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	first, second := as(accounts.Curator), as(accounts.Curator)
	site := first.add("/resources", fields{"url": "a.cz"})
	first.post(site+"/votes", fields{"score": "2", "comment": "Splendid"})

	assert.Equal(t, "1", second.get(site+"/rounds").text("items.0.hidden"))
	for _, page := range []string{site + "/rounds", "/history/resource/1"} {
		assert.NotContains(t, second.get(page).Body, "Splendid")
	}
	second.post(site+"/votes", fields{"score": "1"})
	assert.Contains(t, second.get(site+"/rounds").Body, "Splendid")
}

func TestARegistrarsListStaysWithThoseWhoHarvest(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	operator, viewer := as(accounts.Operator), as(accounts.Viewer)
	harvest := operator.add("/harvests", fields{"name": "CZ", "kind": "domain"})
	operator.must("PUT", harvest+"/list", "secret.example\n")
	run := operator.add(harvest+"/runs", nil)

	assert.Equal(t, "http://secret.example/\n", operator.get(run+"/seeds").Body)
	result := "/results/" + operator.get(run+"/results").text("items.0.id")
	for _, path := range []string{run + "/results", result, result + "/checks"} {
		assert.Equal(t, http.StatusForbidden, viewer.try("GET", path, nil).Status, path)
	}
	for _, path := range []string{harvest, run, "/results?run=1", "/history/harvest/1"} {
		assert.NotContains(t, viewer.get(path).Body, "secret", path)
	}
}

func TestOnlyAdministratorsReadWhoHearsOfRuns(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	admin := as(accounts.Administrator)
	admin.must("PATCH", "/settings/harvests", fields{"emails": "night@a.cz"}, "*")
	assert.Contains(t, admin.get("/history/harvest-settings/1").Body, "night@")
	assert.NotContains(t, as(accounts.Curator).get("/history/harvest-settings/1").Body, "night@")
}
