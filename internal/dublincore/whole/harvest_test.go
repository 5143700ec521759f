package whole_test

import (
	"encoding/xml"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/library"
)

func (f fixture) oai(query string) string {
	f.t.Helper()
	reply, err := f.Records.Repository(f.settings()).Answer(f.t.Context(), query)
	require.NoError(f.t, err)
	return string(reply)
}

// headers gives the IDs that a harvest yields, a deleted one after a minus.
func (f fixture) headers(arguments string) []string {
	f.t.Helper()
	var reply struct {
		Headers []struct {
			Status     string `xml:"status,attr"`
			Identifier string `xml:"identifier"`
		} `xml:"ListIdentifiers>header"`
	}
	require.NoError(f.t,
		xml.Unmarshal([]byte(f.oai("verb=ListIdentifiers&metadataPrefix=oai_dc"+arguments)), &reply))
	ids := []string{}
	for _, h := range reply.Headers {
		id := strings.TrimPrefix(h.Identifier, "oai:waadmin.localhost:")
		ids = append(ids, strings.Replace(h.Status, "deleted", "-", 1)+id)
	}
	return ids
}

// changedBy gives what a harvester who was up to date gets after a change.
func (f fixture) changedBy(change func()) []string {
	f.t.Helper()
	f.headers("")
	f.Clock.Advance(time.Minute)
	from := f.Clock.Now().UTC().Format(time.RFC3339)
	change()
	return f.headers("&from=" + from)
}

func TestAChangeOfRightsMovesTheDatestamp(t *testing.T) {
	f := setup(t)
	a := f.site("a.cz", published)
	f.site("b.cz", published)
	record := func() string {
		return f.oai(
			"verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:waadmin.localhost:" + a.Name(),
		)
	}
	assert.Contains(t, record(), "only in the library")
	assert.Empty(t, f.changedBy(func() { f.Contract(apptest.Terms("other.cz")) }))

	terms := apptest.Terms("a.cz")
	terms.EndsOn = f.Clock.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	assert.Equal(t, []string{a.Name()}, f.changedBy(func() { f.Contract(terms) }))
	assert.Contains(t, record(), "Anyone may see")
	assert.Equal(t, []string{a.Name()}, f.changedBy(func() {
		f.Clock.Advance(48 * time.Hour)
	}), "it expires")
	assert.Contains(t, record(), "only in the library")
	assert.Empty(t, f.changedBy(func() { f.Clock.Advance(48 * time.Hour) }))
}

func TestWhateverEndsARecordDeletesItForHarvesters(t *testing.T) {
	f, ctx := setup(t), t.Context()
	a, b, c := f.site("a.cz", published), f.site("b.cz", published), f.site("c.cz", published)
	empty := f.Describe(f.collection("Empty", 0), published)
	f.site("draft.cz", draft)
	var takedown int64
	for _, step := range []struct {
		change func()
		want   []string
	}{
		{func() { f.Describe(a.Of, withdrawn) }, []string{"-" + a.Name()}},
		{func() { f.Describe(a.Of, published) }, []string{a.Name()}},
		{func() { takedown = f.TakeDown(access.Order{URL: "www.b.cz"}) }, []string{"-" + b.Name()}},
		{func() { f.Describe(b.Of, published, apptest.Saying(metadata.Subject, "x")) }, []string{}},
		{
			func() {
				require.NoError(t, f.Access.Lift(ctx, f.Admin, takedown, access.Justification{Reason: "R"}))
			},
			[]string{b.Name()},
		},
		{
			func() { require.NoError(t, f.Resources.Merge(ctx, f.Admin, c.Of.ID, a.Of.ID)) },
			[]string{a.Name(), "-" + c.Name()},
		},
		{
			func() { require.NoError(t, f.Resources.DeleteCollection(ctx, f.Admin, empty.Of.ID)) },
			[]string{"-" + empty.Name()},
		},
	} {
		assert.Equal(t, step.want, f.changedBy(step.change))
	}
}

func TestARecordThatWasHiddenFromTheStartIsUnknown(t *testing.T) {
	f := setup(t)
	f.TakeDown(access.Order{URL: "a.cz"})
	r := f.site("a.cz", published)
	assert.Empty(t, f.headers(""))
	assert.Contains(t,
		f.oai("verb=ListMetadataFormats&identifier=oai:waadmin.localhost:"+r.Name()), "idDoesNotExist")
	assert.Contains(t, f.oai("verb=ListSets"), "noSetHierarchy")
}

func TestSetsFollowPublishedCollectionsAndSubjects(t *testing.T) {
	f := setup(t)
	f.importing(
		"subjects", "code,parent,label_cs,udc\n8:94(437),8,Dějiny Česka,94(437)", imports.Options{},
	)
	a, b := f.site(
		"a.cz", published, apptest.Under("conspectus:8:94(437)"),
	), f.site("b.cz", published)
	top := f.collection("Top", 0)
	f.collection("Unpublished part", top.ID, "b.cz/one/page")
	assert.Equal(t, []string{b.Name(), "collection/1"}, f.changedBy(func() {
		f.Describe(top, published)
	}))

	assert.Equal(t, []string{b.Name(), "collection/1"}, f.headers("&set=collection:1"))
	assert.Empty(t, f.headers("&set=collection:2"))
	for _, set := range []string{
		"subject", "subject:conspectus:8", "subject:conspectus:8_3A94_28437_29",
	} {
		assert.Equal(t, []string{a.Name()}, f.headers("&set="+set), set)
		assert.Contains(t, f.oai("verb=ListSets"), "<setSpec>"+set+"</setSpec>")
	}
	assert.NotContains(t, f.oai("verb=ListSets")+f.exported(metadata.MODS), "Unpublished part")
	f.Describe(a.Of, withdrawn)
	assert.Equal(t, []string{"-" + a.Name()}, f.headers("&set=subject:conspectus:8"))
}

func TestCaptureDatesAreComputedAndLeaveOutWhatIsBlocked(t *testing.T) {
	f := setup(t)
	r := f.site("a.cz", published)
	assert.Equal(t, []string{r.Name()}, f.changedBy(func() {
		for _, day := range []string{"2010-05-01", "2015-05-01", "2020-05-01"} {
			f.captured("http://a.cz/", day)
		}
		f.Clock.Advance(24 * time.Hour)
	}))
	assert.Contains(t, f.exported(metadata.DC), "<dc:date>2010-05-01/2020-05-01<")
	f.TakeDown(access.Order{URL: "a.cz", Until: "2012-01-01"})
	assert.Contains(t, f.exported(metadata.DC), "<dc:date>2015-05-01/2020-05-01<")
	f.TakeDown(access.Order{URL: "a.cz", Until: "2021-01-01"})
	assert.NotContains(t, f.exported(metadata.DC), "a.cz", "every capture is blocked")
}

func TestAnExportWithDraftsHasEveryAcceptedResource(t *testing.T) {
	f := setup(t)
	f.site("published.cz", published)
	f.site("drafted.cz", draft)
	f.Accepted("waiting.cz")
	f.Nominated("undecided.cz")
	titles := regexp.MustCompile(`<title>[^<]*`)
	assert.Equal(t,
		[]string{"<title>published.cz"}, titles.FindAllString(f.exported(metadata.MODS), -1))
	var file strings.Builder
	require.NoError(t, f.Records.NewExport(&file, metadata.MODS, f.settings()).All(t.Context()))
	assert.Equal(t,
		[]string{"<title>drafted.cz", "<title>published.cz", "<title>waiting.cz"},
		titles.FindAllString(file.String(), -1))
}

func TestADeletionReachesEverySetThatARecordLayIn(t *testing.T) {
	f := setup(t)
	a := f.site("a.cz", published, apptest.Under("9"))
	f.Describe(a.Of, published, func(in *dublincore.Edit) { in.Subjects = nil })
	f.TakeDown(access.Order{URL: "a.cz"})
	b := f.site("b.cz", published, apptest.Under("9"))
	assert.Equal(t, []string{"-" + a.Name(), b.Name()}, f.headers("&set=subject:conspectus:9"))
	figures, err := f.Records.Figures(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 2, figures.Last, "a new stamp takes no new place in the sitemap")
}

func TestSettingsAndTitlesThatAnExportShowsMoveTheDatestamp(t *testing.T) {
	f := setup(t)
	a, top := f.site("a.cz", published), f.collection("Top", 0, "a.cz")
	assert.Equal(t, []string{a.Name()}, f.changedBy(func() {
		require.NoError(t,
			f.Library.Configure(t.Context(), f.Admin, library.Details{MARCLang: "cs", Version: 1}))
	}))
	rename := func(czech string) {
		f.Describe(top, published, func(in *dublincore.Edit) {
			in.Statements = metadata.Statements{
				{Element: metadata.Title, Text: czech, Lang: "cs"},
				{Element: metadata.Title, Text: "Top", Lang: "en"},
			}
		})
	}
	rename("Starý")
	assert.Equal(t, []string{a.Name(), "collection/1"}, f.changedBy(func() { rename("Nový") }))
}

func TestAnExportIsDatedByTheLastChangeOfRights(t *testing.T) {
	f := setup(t)
	f.site("a.cz", published)
	f.Clock.Advance(time.Hour)
	f.Contract(apptest.Terms("a.cz"))
	changed := `tag="005">` + f.Clock.Now().UTC().Format("20060102150405")
	assert.Contains(t, f.exported(metadata.MARCXML), changed)
	f.headers("")
	f.Clock.Advance(time.Hour)
	assert.Contains(t, f.exported(metadata.MARCXML), changed)
}

func TestADeletionToldBetweenPagesIsTakenBack(t *testing.T) {
	f := setup(t)
	var list strings.Builder
	for i := range 201 {
		fmt.Fprintf(&list, "s%03d.cz\n", i)
	}
	f.importing("resources", "url\n"+list.String(), imports.Options{Accept: true})
	f.importing("records", "url\n"+list.String(), imports.Options{Accept: true})
	assert.Equal(t, []string{"resource/201"}, f.changedBy(func() {
		first := f.oai("verb=ListIdentifiers&metadataPrefix=oai_dc")
		token := regexp.MustCompile(`<resumptionToken[^>]*>([^<]+)`).FindStringSubmatch(first)[1]
		id := f.TakeDown(access.Order{URL: "s200.cz"})
		assert.Contains(t,
			f.oai("verb=ListIdentifiers&resumptionToken="+url.QueryEscape(token)), "deleted")
		require.NoError(t, f.Access.Lift(t.Context(), f.Admin, id, access.Justification{Reason: "R"}))
	}))
}
