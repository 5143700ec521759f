package whole_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

func (f fixture) found(query string) []string {
	f.t.Helper()
	page, err := f.Records.PublicList(f.t.Context(), dublincore.Filter{Query: query}, 0)
	require.NoError(f.t, err)
	assert.Len(f.t, page.Items, int(page.Total))
	return postgres.Map(page.Items, func(e dublincore.Entry) string { return e.Title("").Text })
}

func TestSearchPutsTitlesFirstAndFindsOtherCases(t *testing.T) {
	f := setup(t)
	f.importing("resources", "url\na.cz\nb.cz\nc.cz", imports.Options{Accept: true})
	f.importing("records",
		"url,title,description\na.cz,Almanach,Web o poezii od 12 let\nb.cz,Nový web 12,\nc.cz,Web 12,",
		imports.Options{Accept: true})
	assert.Equal(t, []string{"Web 12", "Nový web 12", "Almanach"}, f.found("web 12"))
	assert.Equal(t, []string{"Almanach"}, f.found("Poezie"))
}

func TestAnImportHoldsUpNeitherATakedownNorAHarvest(t *testing.T) {
	f := setup(t)
	a, b := f.site("a.cz", published), f.site("b.cz", published)
	watch := func(sheet.Layout, []imports.Row) error {
		f.TakeDown(access.Order{URL: "a.cz"})
		assert.Equal(t, []string{"b.cz"}, f.found(""))
		assert.Equal(t, []string{"-" + a.Name(), b.Name()}, f.headers(""))
		return nil
	}
	file := strings.NewReader("url,creator\na.cz,X\nb.cz,X")
	_, err := f.Imports.Run(t.Context(), f.Admin, "records", file, imports.Options{}, watch)
	require.NoError(t, err)
	f.Clock.Advance(time.Minute)
	assert.Equal(t, []string{b.Name()}, f.headers("&from="+f.Clock.Now().UTC().Format(time.RFC3339)))
}

func TestAFirstCaptureUnderATakedownHidesTheRecord(t *testing.T) {
	f := setup(t)
	f.site("old.cz", published)
	f.TakeDown(access.Order{URL: "old.cz", Until: "2015-01-01"})
	assert.Len(t, f.found(""), 1)
	f.captured("http://old.cz/", "2010-01-01")
	assert.Empty(t, f.found(""))
}

func TestARejectionWithdrawsTheRecord(t *testing.T) {
	f, ctx := setup(t), t.Context()
	a := f.site("a.cz", published)
	require.NoError(t, f.Resources.Reopen(ctx, f.Admin, a.Of.ID))
	assert.Len(t, f.found(""), 1)
	require.NoError(t, f.Resources.Decide(ctx, f.Admin, a.Of.ID, resources.Decision{
		Outcome: resources.Rejected, Reason: "Spam", Round: 2,
	}))
	assert.Equal(t, withdrawn, f.Record(a.Of).State)
	assert.Empty(t, f.found(""))
}

func TestNeitherAMergeNorAnImportPublishesWhatWasHeldBack(t *testing.T) {
	f := setup(t)
	gone, kept := f.site("gone.cz", published), f.Accepted("kept.cz")
	f.Describe(gone.Of, withdrawn)
	require.NoError(t, f.Resources.Merge(t.Context(), f.Admin, gone.Of.ID, kept.ID))
	f.site("draft.cz", draft)
	f.importing("records", "url,language\nkept.cz,cs\ndraft.cz,cs", imports.Options{Accept: true})
	assert.Equal(t, withdrawn, f.Record(kept.Object()).State)
	assert.Empty(t, f.found(""))
}
