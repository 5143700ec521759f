// Package searchtest is the one test suite of the search, for every index.
package searchtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/search/words"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Run tests the search on empty indexes, whose addresses it gets from newIndex.
func Run(t *testing.T, newIndex func() string) {
	for name, test := range map[string]func(fixture){
		"words, phrases and exclusions":   queries,
		"filters":                         filters,
		"one text has all its dates":      versions,
		"rights hold at each search":      rights,
		"a contract indexes the past":     contracted,
		"closed texts crowd nothing out":  crowding,
		"each site is on one page":        paging,
		"a long text is found to its end": long,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := apptest.New(t, func(c *app.Config) { c.SearchURL = newIndex() })
			require.NoError(t, e.CheckFolders(t.Context()))
			test(fixture{e, t})
		})
	}
}

type fixture struct {
	*apptest.Env
	t *testing.T
}

func (f fixture) search(r search.Request) search.Results {
	f.t.Helper()
	results, err := f.Search.Search(f.t.Context(), r)
	require.NoError(f.t, err)
	return results
}

// finds takes the addresses without their scheme, between spaces.
func (f fixture) finds(want string, r search.Request) {
	f.t.Helper()
	var found []string
	results := f.search(r)
	for _, site := range results.Sites {
		for _, page := range site.Pages {
			found = append(found, strings.TrimPrefix(page.Newest.URL.String(), "http://"))
		}
	}
	assert.ElementsMatch(f.t, strings.Fields(want), found, "%+v", r)
	assert.Equal(f.t, len(found), results.PageCount, "%+v", r)
}

func (f fixture) texts() int64 {
	status, err := f.Search.Status(f.t.Context())
	require.NoError(f.t, err)
	return status.Texts
}

func dated(day string) string { return "WARC-Date: " + day + "T10:00:00Z" }

func queries(f fixture) {
	f.Contract(apptest.Terms("a.cz"))
	f.Archived(
		warctest.Page(
			"http://a.cz/1",
			"<p>Příliš žlu<b>ťou</b>čký kůň</p><p>úpěl &amp; pil.<script>skript</script>",
		),
		warctest.Page(
			"http://a.cz/2",
			"<meta charset=windows-1250><title>K\xf9\xf2</title>\x9elu\x9dou\xe8k\xfd pes",
		),
		warctest.Reply("http://a.cz/3", "text/plain", "e-mail: 東京都 O'Neil 100%"),
	)
	f.IndexTexts()
	for query, want := range map[string]string{
		"ZLUTOUCKY kůň": "a.cz/1 a.cz/2", `"zlutoucky kun"`: "a.cz/1", "„kůň úpěl“": "a.cz/1",
		"kun -pes": "a.cz/1", `kun -"kun upel"`: "a.cz/2", `"kun zlutoucky"`: "", "skript": "",
		"zlut":          "",
		"e-mail o'neil": "a.cz/3", "mail-e": "", "京都": "a.cz/3", `100% \ ' & | ! :*`: "a.cz/3",
	} {
		f.finds(want, search.Request{Query: query})
	}
	pages := f.search(search.Request{Query: "kun"}).Sites[0].Pages
	assert.Equal(f.t, "Kůň", pages[0].Title, "a title ranks first")
	assert.Contains(f.t, pages[1].Snippet, words.Part{Text: "kůň", Found: true})
	for query, code := range map[string]string{
		"-kun": "no_words", strings.Repeat("a ", 33): "too_many_words",
	} {
		_, err := f.Search.Search(f.t.Context(), search.Request{Query: query})
		assert.Equal(f.t, map[string]string{"q": code}, apptest.Problems(f.t, err))
	}
}

func filters(f fixture) {
	terms := apptest.Terms("b.cz")
	terms.Scopes = append(terms.Scopes, contracts.TypedScope{URL: "a.cz", Kind: weburl.Domain})
	f.Contract(terms)
	f.Archived(
		warctest.Page("http://a.cz/blog/1", "voda", dated("2020-01-01")),
		warctest.Page("http://b.cz/", "voda"),
		warctest.Reply("http://sub.a.cz/", "text/plain", "velká voda"),
	)
	f.IndexTexts()
	f.finds("a.cz/blog/1 sub.a.cz/", search.Request{Query: "voda", Site: "www.a.cz"})
	f.finds("a.cz/blog/1", search.Request{Query: "voda", Site: "a.cz/blog"})
	f.finds("a.cz/blog/1", search.Request{Query: "voda", Year: 2020})
	f.finds("", search.Request{Query: "voda", Year: 2020, Site: "b.cz"})
	f.finds("sub.a.cz/", search.Request{Query: "voda", Kind: extract.Plain})
	f.finds(
		"b.cz/", search.Request{Query: "voda", Collection: f.Collection("Flood", 0, "http://b.cz/")},
	)
	f.finds("", search.Request{Query: "voda", Collection: f.Collection("Empty", 0)})
}

func versions(f fixture) {
	f.Contract(apptest.Terms("a.cz"))
	f.Archived(warctest.Page("http://a.cz/", "stará voda", dated("2020-01-01")))
	f.IndexTexts()
	f.Archived(
		warctest.Revisit("http://a.cz/", "http://a.cz/", "stará voda", dated("2021-01-01")),
		warctest.Page("https://a.cz/", "<i>stará</i>\nvoda", dated("2022-01-01")),
		warctest.Page("http://a.cz/", "nová voda", dated("2023-01-01")),
	)
	f.IndexTexts()
	assert.EqualValues(f.t, 2, f.texts())
	var years [][]int
	for _, version := range f.search(search.Request{Query: "voda"}).Sites[0].Pages[0].Versions {
		years = append(years, postgres.Map(version, func(c access.Rated) int { return c.At.Year() }))
	}
	assert.Equal(f.t, [][]int{{2023}, {2022, 2021, 2020}}, years)
	f.finds("a.cz/", search.Request{Query: "stará", Year: 2021})
}

func rights(f fixture) {
	terms := apptest.Terms("a.cz")
	terms.Embargo = "12"
	terms.Scopes = append(terms.Scopes, contracts.TypedScope{URL: "a.cz/private", Excluded: true})
	contract := f.Contract(terms)
	f.Archived(
		warctest.Page("http://a.cz/", "voda"), warctest.Page("http://a.cz/private", "voda"),
		warctest.Page("http://a.cz/", "voda", dated("2026-01-01")),
		warctest.Page("http://a.cz/new", "nová voda", dated("2026-01-01")),
		warctest.Page("http://a.cz/b", "voda b"),
	)
	f.IndexTexts()
	outside, inside := search.Request{Query: "voda"}, search.Request{
		Query: "voda", InReadingRoom: true,
	}
	f.finds("a.cz/ a.cz/b", outside)
	f.finds("a.cz/ a.cz/b a.cz/new a.cz/private", inside)
	f.TakeDown(access.Order{URL: "a.cz/b"})
	f.finds("a.cz/ a.cz/new a.cz/private", inside)
	assert.Len(
		f.t, f.search(outside).Sites[0].Pages[0].Versions[0], 1, "the other date is under embargo",
	)
	f.End(contract)
	assert.Zero(f.t, f.search(outside))
}

func contracted(f fixture) {
	f.Archived(warctest.Page("http://a.cz/", "voda a"), warctest.Page("http://b.cz/", "voda b"))
	f.IndexTexts()
	assert.Zero(f.t, f.texts())
	f.Contract(apptest.Terms("a.cz"))
	f.IndexTexts()
	f.finds("a.cz/", search.Request{Query: "voda", InReadingRoom: true})

	require.NoError(
		f.t, f.Search.Configure(f.t.Context(), f.Admin, search.Settings{Everything: true, Version: 1}),
	)
	f.IndexTexts()
	f.finds("a.cz/ b.cz/", search.Request{Query: "voda", InReadingRoom: true})
	f.finds("a.cz/", search.Request{Query: "voda"})
	f.Contract(apptest.Terms("b.cz"))
	f.IndexTexts()
	f.finds("a.cz/ b.cz/", search.Request{Query: "voda"})

	require.NoError(f.t, f.Search.Rebuild(f.t.Context(), f.Admin))
	f.finds("", search.Request{Query: "voda"})
	f.IndexTexts()
	f.finds("a.cz/ b.cz/", search.Request{Query: "voda"})
}
