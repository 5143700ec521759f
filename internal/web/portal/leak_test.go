package portal_test

import (
	"encoding/xml"
	"html"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// everything follows each link of the portal, and gives all that it and OAI-PMH say.
func everything(t *testing.T, at ui.Sites) string {
	t.Helper()
	link := regexp.MustCompile(`(?:href|src)="(?:` + regexp.QuoteMeta(at.Portal) + `)?(/[^"#]*)`)
	paths := []string{"/", "/sitemap.xml", "/robots.txt", "/oai?verb=ListSets"}
	for _, prefix := range []string{"oai_dc", "marcxml", "mods"} {
		paths = append(paths, "/oai?verb=ListRecords&metadataPrefix="+prefix)
	}
	var all strings.Builder
	for i := 0; i < len(paths); i++ {
		reply := apptest.NewClient(t).Get(at.Portal + paths[i])
		require.Equal(t, http.StatusOK, reply.Status, paths[i])
		if strings.Contains(reply.Header.Get("Content-Type"), "xml") {
			require.NoError(t, xml.Unmarshal([]byte(reply.Body), new(struct{})), paths[i])
		}
		all.WriteString(reply.Body)
		for _, match := range link.FindAllStringSubmatch(reply.Body, -1) {
			if path := html.UnescapeString(match[1]); !strings.HasPrefix(path, "/_wa/") &&
				!slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return all.String()
}

func TestThePortalAndOAIShowPublishedRecordsAndNothingElse(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	shown := e.Edit(e.Accepted("shown.cz", "Žlutý časopis"), func(in *resources.Details) {
		in.Note, in.ProposerName = "secret note", "secret proposer"
	})
	terms := apptest.Terms("shown.cz")
	terms.Note = "secret terms"
	e.Contract(terms)
	e.Describe(
		shown.Object(), dublincore.Published, apptest.Under("9"),
		apptest.Saying(metadata.Subject, "poezie"),
	)

	var hidden []audit.Object
	for _, name := range []string{"draft", "withdrawn", "blocked"} {
		of := e.Accepted("secret-"+name+".cz", "Secret "+name).Object()
		state := map[bool]dublincore.State{
			true: dublincore.Draft, false: dublincore.Published,
		}[name == "draft"]
		e.Describe(
			of, state, apptest.Under("16"), apptest.Saying(metadata.Subject, "secret word"),
			apptest.Saying(metadata.Publisher, "Secret press"),
		)
		hidden = append(hidden, of)
	}
	top := e.Collection(
		"Volby", 0, "shown.cz", "loose.cz", "secret-withdrawn.cz", "secret-blocked.cz",
		"secret-loose.cz",
	)
	e.Describe(resources.Collection{ID: top}.Object(), dublincore.Published)
	hidden = append(
		hidden, resources.Collection{ID: e.Collection("Secret part", top, "shown.cz")}.Object(),
	)
	require.Contains(t, everything(t, at), "Secret blocked")
	e.Describe(hidden[1], dublincore.Withdrawn)
	e.TakeDown(access.Order{URL: "secret-blocked.cz"})
	e.TakeDown(access.Order{URL: "secret-loose.cz"})
	e.Archived(warctest.Page("http://secret-blocked.cz/", "A page"))

	all := everything(t, at)
	assert.Empty(t,
		regexp.MustCompile(`(?i).{0,40}(secret|právo|>Law<|1/2026).{0,20}`).FindString(all))
	for _, text := range []string{
		"Žlutý časopis", "poezie", "Music", "http://shown.cz/\nhttp://loose.cz/\n",
	} {
		assert.Contains(t, all, text)
	}
	client := apptest.NewClient(t)
	for _, of := range hidden {
		for _, page := range []string{"", "/record", "/thumbnail", "/badge.svg", "/seeds.txt"} {
			assert.Equal(t,
				http.StatusNotFound, client.Get(at.Portal+dublincore.PagePath(of)+page).Status, of)
		}
	}
	assert.NotContains(t, client.Get(at.Portal+"/search?q=secret-blocked.cz").Body, "/web/")
}

func TestAThumbnailObeysAccessAsItsCaptureDoes(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	outside := e.StartSites(app.Exposure{})
	inside := e.StartSites(app.Exposure{
		ReadingRoom: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	})
	r := e.Accepted("a.cz")
	require.NoError(t, e.Resources.SetThumbnail(t.Context(), e.Admin, r.ID, apptest.Picture(t)))
	e.Catalogue(r, dublincore.Published)
	sees := func(at ui.Sites) bool {
		path := paths.Resource(r.ID) + "/thumbnail"
		reply := apptest.NewClient(t).Get(at.Portal + path)
		assert.Contains(t, reply.Header.Get("Cache-Control"), "no-store")
		assert.Equal(t,
			reply.Status == http.StatusOK,
			strings.Contains(apptest.NewClient(t).Get(at.Portal).Body, path))
		return reply.Status == http.StatusOK
	}
	assert.Equal(t, []bool{false, true}, []bool{sees(outside), sees(inside)})

	terms := apptest.Terms("a.cz")
	terms.Embargo = "1"
	e.Contract(terms)
	assert.False(t, sees(outside), "under embargo")
	taken := e.Clock.Now().Format(time.DateOnly)
	e.Clock.Advance(32 * 24 * time.Hour)
	assert.True(t, sees(outside))
	e.TakeDown(access.Order{URL: "a.cz", Until: taken})
	assert.Equal(t, []bool{false, false}, []bool{sees(outside), sees(inside)})
}

func TestMarkupAndLongValuesBreakNoPage(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	const markup = `<script>]]>&"'` + "\uffff"
	settings := library.Details{
		NameEN: markup, AboutEN: "# " + markup + "\nhttp://a.cz/" + markup, Version: 1,
	}
	require.NoError(t, e.Library.Configure(t.Context(), e.Admin, settings))
	e.Describe(e.Accepted("a.cz/"+markup).Object(), dublincore.Published, func(in *dublincore.Edit) {
		for _, element := range metadata.Elements() {
			if !element.Coded() {
				in.Add(metadata.Statement{Element: element, Text: markup + strings.Repeat("ř", 480)})
			}
		}
	})
	all := everything(t, e.StartSites(app.Exposure{}))
	// ISO 2709 is no markup.
	assert.NotContains(t,
		regexp.MustCompile(`\d{5}nai[^\x1d]*\x1d`).ReplaceAllString(all, ""), "<script>")
}
