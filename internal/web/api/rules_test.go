package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/web"
)

func TestPagesLeadThroughAListThatGrowsMeanwhile(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	var list strings.Builder
	for i := range 120 {
		fmt.Fprintf(&list, "site%d.cz\n", i)
	}
	_, err := e.Import("resources", list.String(), imports.Options{})
	require.NoError(t, err)

	viewer, seen := as(accounts.Viewer), map[string]bool{}
	for after, pages := "", 0; after != "<nil>"; pages++ {
		require.Less(t, pages, 3)
		page := viewer.get("/resources?q=site&after=" + after)
		for _, address := range page.each("items", "url") {
			assert.False(t, seen[address], address)
			seen[address] = true
		}
		after = page.text("next")
		e.Nominated(fmt.Sprintf("later-site%d.cz", pages))
	}
	assert.Len(t, seen, 120)
}

func TestAPatchNeedsTheVersionAndLeavesOtherFieldsAlone(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	c := as(accounts.Curator)
	site := c.add("/resources",
		fields{"url": " A.cz ", "title": "Old", "keywords": []string{"a", "b"}})
	read := c.get(site).Header.Get("ETag")

	assert.Equal(t, http.StatusPreconditionRequired,
		c.try("PATCH", site, fields{"title": "x"}).Status)
	changed := c.must("PATCH", site, fields{"title": "New"}, read)
	assert.Equal(t, "New", changed.text("title"))
	assert.Equal(t, "[a b]", changed.text("keywords"))

	assert.Equal(t, http.StatusPreconditionFailed,
		c.try("PATCH", site, fields{"note": "x"}, read).Status)
	late := c.try("POST", site+"/decision", fields{"outcome": "accepted"}, read)
	assert.Equal(t, http.StatusPreconditionFailed, late.Status)
	emptied := c.must("PATCH", site, fields{"keywords": nil}, "W/"+changed.Header.Get("ETag"))
	assert.Equal(t, "[]", emptied.text("keywords"))
	assert.Equal(t, "New", emptied.text("title"))
}

func TestNoValueIsDroppedInSilence(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	c := as(accounts.Administrator)
	e.Accepted("a.cz")
	e.Contract(apptest.Terms("a.cz"))
	draft, harvest := c.add("/contracts", samples["/contracts"]), c.add("/harvests",
		samples["/harvests"])
	assert.Equal(t, "12", c.must("PATCH", draft, fields{"Embargo": 12}, "*").text("embargo"))
	for path, patch := range map[string]fields{
		draft: {"replaces": 1}, harvest: {"resources": []string{"a.cz"}}, "/users/1": {"name": "other"},
	} {
		assert.Equal(t, "not_in_this_step", c.try("PATCH", path, patch, "*").at("errors.0.code"), path)
	}
}

func TestEveryErrorIsAProblemThatNamesItsCause(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	c := as(accounts.Administrator)
	c.Header.Set("Accept-Language", "cs")
	for _, test := range []struct {
		route  string
		body   any
		status int
		names  string
	}{
		{"POST /resources", fields{"url": "ftp://a.cz"}, 422, `"body.url","code":"url_scheme"`},
		{"POST /publishers", fields{"name": "  "}, 422, "musí být vyplněno"},
		{"POST /resources", fields{"url": "a.cz", "titel": "x"}, 422, "body.titel"},
		{"POST /resources", fields{"url": "a.cz", "curator": "a\x00"}, 422, "unprintable"},
		{"POST /resources", `{"url":`, 400, "body"},
		{"POST /resources", fields{"note": strings.Repeat("x", web.MaxFormBytes)}, 413, "large"},
		{"GET /resources?selecton=accepted", nil, 422, "query.selecton"},
		{"GET /resources?selection=liked", nil, 422, "query.selection"},
		{"GET /resources?after=x", nil, 422, "query.after"},
		{"GET /resources/7", nil, 404, "not_found"},
		{"GET /resources/7/comments", nil, 404, "not_found"},
		{"GET /contracts/7/pdf", nil, 404, "not_found"},
		{"GET /nothing", nil, 404, "/api/v1/docs"},
		{"DELETE /resources/7", nil, 405, "GET or PATCH"},
	} {
		method, path, _ := strings.Cut(test.route, " ")
		got := c.try(method, path, test.body)
		assert.Equal(t, test.status, got.Status, test.route)
		assert.Equal(t, "application/problem+json", got.Header.Get("Content-Type"), test.route)
		assert.Contains(t, got.Body, test.names, test.route)
	}
}

func TestWhatIsReadCanBeSentBackUnchanged(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	c := as(accounts.Administrator)
	e.Accepted("a.cz")
	paths := []string{
		"/resources/1", "/resources/1/norms", "/presets/1", "/users/1", "/templates/request/cs",
	}
	for _, name := range strings.Fields(
		"selection contracts portal search quality harvests never-crawled heritrix") {
		paths = append(paths, "/settings/"+name)
	}
	for path, given := range samples {
		paths = append(paths, c.add(path, given))
		made := c.get(paths[len(paths)-1])
		for name, value := range given {
			if name != "new_publisher" {
				assert.Equal(t, fmt.Sprint(value), made.text(name), "%s: %s", path, name)
			}
		}
	}
	for _, path := range paths {
		read := c.get(path)
		assert.JSONEq(t, read.Body, c.must("PATCH", path, read.Body, read.Header.Get("ETag")).Body,
			path)
	}
}

// samples give every field a value of its own, so that one that is lost or swapped shows.
var samples = map[string]fields{
	"/resources": {
		"url": "https://b.cz/x/", "scope": "page", "title": "T", "description": "D", "language": "cs",
		"issn": "0317-8471", "keywords": []string{"k", "l"}, "note": "N", "proposer": "reader",
		"proposer_name": "P", "urgent": true,
	},
	"/collections": {
		"title_cs": "A", "title_en": "B", "description_cs": "C", "description_en": "D",
		"starts_on": "2026-01-01", "ends_on": "2026-02-01",
	},
	"/publishers": {"name": "A", "address": "B", "note": "C"},
	"/contracts": {
		"publisher": "Q", "new_publisher": true, "starts_on": "2026-01-01", "ends_on": "2027-01-01",
		"signed_on": "2026-01-02", "embargo": 6, "keep_open": true, "opens_profiled": true, "note": "N",
		"scopes": []fields{
			{"url": "https://a.cz/", "kind": "host", "excluded": false},
			{"url": "https://a.cz/x", "kind": "prefix", "excluded": true},
		},
	},
	"/news": {"day": "2026-03-04", "title_cs": "A", "title_en": "B", "text_cs": "C", "text_en": "D"},
	"/harvests": {
		"name": "H", "kind": "selective", "source": "all", "scope": "host", "every": "weekly",
		"starts_on": "2026-07-01", "ends_on": "2026-08-01", "time": "3:30", "max_documents": 11,
		"max_hops": 0, "max_megabytes": 1.5, "delay": 0.25, "robots": "ignore", "urgent": true,
		"notify": "a@b.cz", "engine": "browser",
	},
	"/presets": {
		"name": "P", "engine": "mixed", "max_documents": 1, "max_hops": 2, "max_megabytes": 3,
		"delay": 4.5, "max_minutes": 5, "file_megabytes": 6, "run_documents": 7, "run_gigabytes": 8,
		"run_hours": 9, "per_address": 10, "bandwidth": 11, "extra_hops": 3, "tabs": 4,
		"page_seconds": 50, "behaviour_seconds": 20, "link_keywords": []string{"a", "b"},
		"same_server": true, "only_contracted": true, "block_adverts": true,
		"include": []string{"a.cz/in", "a.cz/too"}, "exclude": []string{"a.cz/out"},
	},
	"/profiles": {
		"name": "P", "check_url": "https://a.cz/me", "check_text": "Hi",
		"other_sites": []string{"b.cz"},
	},
	"/behaviours": {
		"name": "B", "url": "https://a.cz/", "scope": "host", "seconds": 7,
		"steps": []fields{{"do": "click", "what": "More"}},
	},
	"/problems": {"resource": 1, "problem_kind": "media", "problem_state": "waiting", "note": "N"},
}

func TestTheAddressOfAMergedResourceLeadsToTheOneThatWasKept(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	c := as(accounts.Curator)
	kept, gone := c.add("/resources", fields{"url": "a.cz"}), c.add("/resources",
		fields{"url": "b.cz"})
	c.post(gone+"/merge", fields{"into": 1})
	moved := c.try("GET", gone, nil)
	assert.Equal(t, http.StatusMovedPermanently, moved.Status)
	assert.Equal(t, kept, moved.Header.Get("Location"))
	assert.Len(t, c.get(kept).each("seeds", "url"), 2)
}
