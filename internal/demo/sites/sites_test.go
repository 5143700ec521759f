package sites_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/demo/sites"
)

var link = regexp.MustCompile(`(?:href=|src=|@import |url\()"?([^")]+)`)

func get(address string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	sites.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response
}

// walk follows every link of a site, and lists the paths it met by their status.
func walk(t *testing.T, host string, limit int) map[int][]string {
	t.Helper()
	byStatus := map[int][]string{}
	queue, seen := []*url.URL{{Scheme: "http", Host: host, Path: "/"}}, map[string]bool{"/": true}
	for i := 0; i < len(queue) && i < limit; i++ {
		response := get(queue[i].String())
		byStatus[response.Code] = append(byStatus[response.Code], queue[i].Path)
		for _, match := range link.FindAllStringSubmatch(response.Body.String(), -1) {
			target, err := queue[i].Parse(match[1])
			require.NoError(t, err)
			if target.Scheme != "data" && !seen[target.Path] {
				require.Equal(t, host, target.Host, "a link leaves the site")
				seen[target.Path], queue = true, append(queue, target)
			}
		}
	}
	return byStatus
}

func TestOnlyTheTheatreHasBrokenLinks(t *testing.T) {
	t.Parallel()
	for name, broken := range map[string][]string{
		"obec": nil, "casopis": nil, "hvezdarna": nil, "birds": nil, "kucharka": nil,
		"divadlo": {"/archiv.html", "/foto/zkouska.jpg", "/foto/soubor.jpg"},
	} {
		found := walk(t, name+".localhost:8090", 100)
		assert.ElementsMatch(t, broken, found[http.StatusNotFound], name)
		assert.Len(t, found[http.StatusMovedPermanently], 1, name)
		assert.Contains(t, found[http.StatusOK], "/style.css", name)
		assert.Empty(t, found[http.StatusInternalServerError], name)
	}
}

func TestTheVillageForbidsAPageThatItLinksTo(t *testing.T) {
	t.Parallel()
	assert.Contains(t, walk(t, "obec.localhost", 100)[http.StatusOK], "/interni/")
	assert.Contains(t, get("http://obec.localhost/robots.txt").Body.String(), "Disallow: /interni/")
}

func TestTheCalendarNeverEnds(t *testing.T) {
	t.Parallel()
	assert.Len(t, walk(t, "kalendar.localhost", 40)[http.StatusOK], 40)
	assert.Contains(t, get("http://kalendar.localhost/mesic/9999-12").Body.String(), "/10000-01")
	assert.Equal(t, http.StatusNotFound, get("http://kalendar.localhost/mesic/2030-13").Code)
}

func TestOneRecipeIsInWindows1250(t *testing.T) {
	t.Parallel()
	response := get("http://kucharka.localhost/buchty.html")
	assert.Equal(t, "text/html; charset=windows-1250", response.Header().Get("Content-Type"))
	assert.Contains(t, response.Body.String(), "\x9eloutk\xf9")
}

func TestAnyOtherLocalNameHasOnePage(t *testing.T) {
	t.Parallel()
	assert.Contains(t, get("http://stary-mlyn.localhost:1/").Body.String(), "<title>Stary mlyn</")
	assert.Equal(t, http.StatusNotFound, get("http://stary-mlyn.localhost/robots.txt").Code)
	assert.Equal(t, http.StatusNotFound, get("http://example.test/").Code)
}
