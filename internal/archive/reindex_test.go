package archive_test

import (
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (f fixture) reindex() (failed []string) {
	f.t.Helper()
	done := func(file archive.File, err error) {
		if err != nil {
			failed = append(failed, file.Name)
		}
	}
	require.NoError(f.t, f.OrderReindex(f.t.Context(), accounts.CommandLine()))
	require.NoError(f.t, f.ReindexStale(f.t.Context(), done))
	require.NoError(f.t, f.Adopt(f.t.Context(), done))
	return failed
}

func (f fixture) figures() archive.Figures {
	f.t.Helper()
	figures, err := f.Figures(f.t.Context())
	require.NoError(f.t, err)
	return figures
}

func TestTheIndexComesBackFromTheFilesAlone(t *testing.T) {
	f := setup(t)
	f.add("a.warc.gz", warctest.Page("http://a.cz/1", "one")+warctest.Page("http://a.cz/2", "two"))
	f.add("b.warc", warctest.Revisit("http://b.cz/", "http://a.cz/2", "two"))
	before := f.figures()
	assert.Equal(t, archive.Share{Captures: 3, Bytes: before.All.Bytes, Revisits: 1, Saved: 3},
		before.ByYear[2024]["text/html"])

	for _, loss := range []string{
		"SELECT 1", "TRUNCATE captures, payloads, file_figures",
		"TRUNCATE captures, payloads, archive_files CASCADE",
	} {
		_, err := f.pool.Exec(t.Context(), loss)
		require.NoError(t, err)
		assert.Empty(t, f.reindex())
		assert.Equal(t, before, f.figures(), loss)
		assert.Equal(t, "two", f.body("http://b.cz/", second(0)))
	}
}

func TestReadersFindEveryCaptureWhileTheIndexIsRebuilt(t *testing.T) {
	f := setup(t)
	f.add("a.warc", warctest.Page("http://a.cz/", "a"))
	var rebuilding atomic.Bool
	rebuilding.Store(true)
	var reader errgroup.Group
	reader.Go(func() (err error) {
		for err == nil && rebuilding.Load() {
			_, err = f.Closest(t.Context(), weburl.MustParse("http://a.cz/"), second(0))
		}
		return err
	})
	for range 10 {
		assert.Empty(t, f.reindex())
	}
	rebuilding.Store(false)
	assert.NoError(t, reader.Wait())
}

func TestAFileThatHasRottedKeepsItsRows(t *testing.T) {
	f := setup(t)
	f.add("a.warc.gz", warctest.Page("http://a.cz/1", "one"), warctest.Page("http://a.cz/2", "two"))
	apptest.FlipByte(t, filepath.Join(f.dir, "a.warc.gz"))
	assert.Equal(t, []string{"a.warc.gz"}, f.reindex())
	assert.EqualValues(t, 2, f.totals().Captures)
}

func TestScopesFindTheirCapturesAPageAtATime(t *testing.T) {
	f := setup(t)
	var records []string
	for _, address := range []string{
		"a.cz/blog", "a.cz/blog/1", "a.cz/blog/1", "a.cz/blog2", "a.cz/", "b.cz/", "x.b.cz/", "bb.cz/",
	} {
		records = append(records, warctest.Page("http://"+address, ""))
	}
	f.add("a.warc", records...)
	scopes := []weburl.Scope{
		{Kind: weburl.Prefix, URL: weburl.MustParse("https://www.a.cz/blog")},
		{Kind: weburl.Domain, URL: weburl.MustParse("http://b.cz/")},
	}
	var found []string
	for bookmark, more := "", true; more; more = bookmark != "" {
		page, next, err := f.PageCovered(t.Context(), scopes, bookmark, 2)
		require.NoError(t, err)
		for _, c := range page {
			found = append(found, c.URL.Host()+c.URL.Path())
		}
		bookmark = next
	}
	assert.Equal(t, []string{"a.cz/blog", "a.cz/blog/1", "a.cz/blog/1", "b.cz/", "x.b.cz/"}, found)
}

func TestTheForecastGoesByRecentHarvestsAlone(t *testing.T) {
	t.Parallel()
	const free = 3000
	e := apptest.New(t, func(c *app.Config) {
		c.FreeSpace = func(string) (int64, error) { return free, nil }
	})
	e.Archived(warctest.Page("http://a.cz/", strings.Repeat("old", 10_000)))
	recent := e.Captured(access.Capture{URL: weburl.MustParse("http://a.cz/"), At: e.Clock.Now()})
	e.Clock.Advance(10 * 24 * time.Hour)
	forecast, err := e.Archive.Forecast(t.Context())
	require.NoError(t, err)
	daily := recent.Size / 10
	assert.Equal(t, archive.Forecast{
		Free: free, BytesPerDay: daily, FullOn: e.Clock.Now().AddDate(0, 0, int(free/daily)),
	}, forecast)
}
