package search_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/format/pdf"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/search/searchtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestSearchInPostgreSQL(t *testing.T) {
	t.Parallel()
	searchtest.Run(t, func() string { return "" })
}

func TestAPDFIsIndexedAndABrokenOneReported(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Contract(apptest.Terms("a.cz"))
	file, err := pdf.Make(pdf.Document{Title: "Vyhláška", Text: "Žluťoučký kůň"})
	require.NoError(t, err)
	e.Archived(warctest.Reply("http://a.cz/a.pdf", "application/octet-stream", string(file)),
		warctest.Reply("http://a.cz/b", "application/pdf", "%PDF-1.7 and no more"))
	e.IndexTexts()

	results, err := e.Search.Search(
		t.Context(), search.Request{Query: "zlutoucky", Kind: extract.PDF},
	)
	require.NoError(t, err)
	require.Len(t, results.Sites, 1)
	assert.Equal(t, "Vyhláška", results.Sites[0].Pages[0].Title)
	at := e.StartSites(app.Exposure{})
	assert.Regexp(
		t, "a.cz/b.*The PDF is broken",
		e.SignedIn(at, accounts.Viewer).Get(at.Staff+"/archive/texts").Body,
	)
}

func TestAProcessWithoutTheFlagDoesNotEmptyTheIndex(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := e.Config.Pool.Exec(
		t.Context(), "UPDATE search_settings SET index_name = 'http://search/a'",
	)
	require.NoError(t, err)
	require.ErrorContains(t, e.CheckFolders(t.Context()), "the texts are in http://search/a")
	require.NoError(t, e.Search.Adopt(t.Context(), true))
	assert.NoError(t, e.CheckFolders(t.Context()))
}
