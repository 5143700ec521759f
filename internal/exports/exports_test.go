package exports_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// exported takes an export into an empty archive, where it must stand alone.
func exported(
	t *testing.T, from *apptest.Env, of audit.Object, format exports.Format,
) (*apptest.Env, []string, exports.Tally) {
	t.Helper()
	var file strings.Builder
	tally, err := from.Exports.Write(t.Context(), from.Admin, &file, of, format)
	require.NoError(t, err)
	into := apptest.New(t)
	path := apptest.WriteFile(t, "export"+format.Extension(), file.String())
	in, err := into.Ingests.Take(t.Context(), into.Admin, path, ingest.Options{})
	require.NoError(t, err)
	require.Equal(t, ingest.Taken, in.State, in.Detail)
	require.Zero(t, in.File.Problems)
	orphans, _, err := into.Archive.Orphans(t.Context(), in.File)
	require.NoError(t, err)
	require.Zero(t, orphans)
	captures, err := into.Archive.OfFile(t.Context(), in.File.ID)
	require.NoError(t, err)
	return into, postgres.Map(captures, func(c archive.Capture) string { return c.Key }), tally
}

func TestAnExportStandsAloneAndHoldsNothingBlocked(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	cut := warctest.Page("http://a.cz/cut", "hello")
	e.Archived(
		warctest.Page("http://a.cz/", "home"),
		warctest.Page("http://a.cz/secret", "secret"),
		warctest.Page("http://cdn.cz/logo", "logo"),
		warctest.Page("http://closed.cz/x", "shared"),
		warctest.Page("http://other.cz/", "other"),
		warctest.Revisit("http://a.cz/logo", "http://cdn.cz/logo", "logo"),
		warctest.Revisit("http://a.cz/logo2", "http://cdn.cz/logo", "logo"),
		warctest.Revisit("http://a.cz/x", "http://closed.cz/x", "shared"),
		warctest.Revisit("http://a.cz/orphan", "http://gone.cz/", "lost"),
		warctest.Record("request", "http://a.cz/form", warctest.HTTP("POST /form HTTP/1.1", "n=1",
			"Content-Type: application/x-www-form-urlencoded"),
			"WARC-Record-ID: <urn:1>", "WARC-Concurrent-To: <urn:2>"),
		warctest.Page(
			"http://a.cz/form", "sent", "WARC-Record-ID: <urn:2>", "WARC-Concurrent-To: <urn:1>",
		),
		cut[:len(cut)-6],
	)
	e.Archived("http://a.cz/old 10.0.0.1 19990430204825 text/html 22\nHTTP/1.0 200 OK\r\n\r\nold\n")
	e.TakeDown(access.Order{URL: "http://a.cz/secret"})
	e.TakeDown(access.Order{URL: "http://closed.cz/"})
	r := e.Accepted("http://a.cz/")
	collection := audit.Object{Kind: audit.Collection, ID: e.Collection("Top", 0)}
	e.Collection("Part", collection.ID, "http://a.cz/")

	for of, format := range map[audit.Object]exports.Format{
		r.Object(): exports.WACZ, collection: exports.WARC,
	} {
		into, keys, tally := exported(t, e, of, format)
		assert.ElementsMatch(t, []string{
			"cz,a)/", "cz,a)/logo", "cz,a)/logo2", "cz,cdn)/logo", "cz,a)/x", "cz,a)/cut", "cz,a)/old",
			"cz,a)/form?__wb_method=post&n=1",
		}, keys)
		assert.Equal(t, exports.Tally{Captures: 7, Blocked: 1, Orphans: 1}, tally)
		for path, body := range map[string]string{
			"logo": "logo", "x": "shared", "cut": "hel", "old": "old",
		} {
			assert.Equal(t, body, into.Body("http://a.cz/"+path))
		}
		assert.Equal(t, "archive.export", e.Entries(of)[0].Action)
	}
}

func TestASecondRunIsExportedWithTheOriginalsOfTheFirst(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	site := apptest.SampleSites(t)("obec")
	e.Accepted(site)
	e.Harvest(apptest.Definition())
	second := e.Harvest(apptest.Definition())[0]
	into, keys, tally := exported(t, e, audit.Object{Kind: audit.Run, ID: second.RunID}, exports.WACZ)
	assert.Greater(t, len(keys), int(tally.Captures))
	assert.Equal(t, e.Body(site), into.Body(site))
}

func TestAnExportFailsOnARecordThatHasRottedAndForAViewer(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	file := e.Archived(warctest.Gzip(warctest.Page("http://a.cz/", "home")))
	of := e.Accepted("http://a.cz/").Object()
	_, err := e.Exports.Write(t.Context(), e.User(accounts.Viewer), io.Discard, of, exports.WARC)
	assert.ErrorIs(t, err, fault.ErrForbidden)

	apptest.FlipByte(t, filepath.Join(e.Config.Store, file.Name))
	_, err = e.Exports.Write(t.Context(), e.Admin, io.Discard, of, exports.WACZ)
	assert.ErrorContains(t, err, file.Name)
}

func TestYearlyFiguresGoByTheYearOfCaptureAndOfWork(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	image := warctest.Record("resource", "http://a.cz/i", "i", "Content-Type: image/png")
	page := warctest.Page("http://a.cz/", "home", "WARC-Date: 2008-01-01T00:00:00Z")
	revisit := warctest.Revisit("http://a.cz/", "", "home")
	file := e.Archived(page, revisit, image)
	e.Accepted("http://a.cz/")
	e.Contract(apptest.Terms("http://a.cz/"))

	var table strings.Builder
	require.NoError(
		t, e.Exports.WriteYears(t.Context(), &table, sheet.WriteOptions{}, strings.ToUpper),
	)
	first, later := len(page)-4, len(revisit+image)-8
	assert.Equal(t, []string{
		fmt.Sprintf("2008,1,0,%d,0,1,%[1]d,1,0,0,0,0,0,0,0,0,0", first),
		fmt.Sprintf("2024,2,1,%d,4,3,%d,1,1,0,0,0,0,0,0,0,0", later, first+later),
		fmt.Sprintf("2026,0,0,0,0,3,%d,0,0,0,0,0,1,%d,1,1,0", first+later, file.Size),
	}, strings.Fields(table.String())[1:])
}

func TestARevisitThatTakesInItsPayloadStaysMarkedAsMadeWithAProfile(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Archived(
		warctest.Page("http://closed.cz/", "shared"),
		warctest.Revisit("http://a.cz/open", "http://closed.cz/", "shared"),
		warctest.Revisit("http://a.cz/member", "http://closed.cz/", "shared",
			warc.ProfiledField+": true"),
	)
	e.TakeDown(access.Order{URL: "http://closed.cz/"})
	into, _, _ := exported(t, e, e.Accepted("http://a.cz/").Object(), exports.WARC)
	into.Contract(apptest.Terms("http://a.cz/"))

	at, err := time.Parse(time.RFC3339, warctest.Date)
	require.NoError(t, err)
	for address, want := range map[string]access.Level{
		"http://a.cz/open": access.Public, "http://a.cz/member": access.ReadingRoom,
	} {
		capture := access.Capture{URL: weburl.MustParse(address), At: at}
		d, err := into.Access.Decide(t.Context(), capture)
		require.NoError(t, err)
		assert.Equal(t, want, d.Level, address)
	}
}
