package ingest_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type fixture struct {
	*apptest.Env
	t *testing.T
}

func setup(t *testing.T, changes ...func(*app.Config)) fixture {
	t.Parallel()
	return fixture{apptest.New(t, changes...), t}
}

func (f fixture) take(path string, inPlace bool) ingest.Ingest {
	f.t.Helper()
	in, err := f.Ingests.Take(f.t.Context(), f.Admin, path, ingest.Options{InPlace: inPlace})
	require.NoError(f.t, err)
	return in
}

func (f fixture) stored() []string {
	names, err := fs.Glob(os.DirFS(f.Config.Store), "*")
	require.NoError(f.t, err)
	return names
}

func (f fixture) captures() int64 {
	totals, err := f.Archive.Totals(f.t.Context())
	require.NoError(f.t, err)
	return totals.Captures
}

func (f fixture) counts() map[ingest.State]int64 {
	counts, err := f.Ingests.Counts(f.t.Context())
	require.NoError(f.t, err)
	return counts
}

func TestAFileIsTakenOnceUnderAnyNameAndANameIsNeverShared(t *testing.T) {
	f := setup(t)
	page := warctest.Page("http://a.cz/", "a")
	path := apptest.WriteFile(t, "data.warc", page)
	assert.Equal(t, ingest.Taken, f.take(path, false).State)
	assert.Equal(t, ingest.Duplicate, f.take(path, false).State)
	assert.Equal(t, "data.warc", f.take(apptest.WriteFile(t, "other.warc", page), false).File.Name)

	namesake := f.take(apptest.WriteFile(t, "data.warc", warctest.Page("http://b.cz/", "b")), false)
	assert.ElementsMatch(
		t, []string{"data.warc", namesake.File.SHA256[:8] + "-data.warc"}, f.stored(),
	)
	assert.EqualValues(t, 2, f.captures())
	assert.FileExists(t, path)

	odd := f.take(apptest.WriteFile(t, ".\xe8\n.log", warctest.Page("http://c.cz/", "c")), false)
	assert.Equal(t, "_\ufffd.log.warc", odd.File.Name)
}

func TestTakingOneFileSeveralTimesAtOnceIndexesItOnce(t *testing.T) {
	f := setup(t)
	path := apptest.WriteFile(t, "a.warc", warctest.Page("http://a.cz/", "a"))
	var takers errgroup.Group
	for range 4 {
		takers.Go(func() error {
			return postgres.Done(f.Ingests.Take(t.Context(), f.Admin, path, ingest.Options{}))
		})
	}
	require.NoError(t, takers.Wait())
	assert.EqualValues(t, 1, f.captures())
}

func TestWhatCannotBeUsedIsRefusedWithItsCauseAndNotStored(t *testing.T) {
	f := setup(t)
	page := warctest.Page("http://a.cz/", "hello")
	wacz := warctest.Package(map[string]string{"archive/a.gz": page})
	for path, cause := range map[string]archive.Cause{
		apptest.WriteFile(t, "a.warc", "<html>"):                                   "not_archive",
		apptest.WriteFile(t, "a.warc"):                                             "not_archive",
		apptest.WriteFile(t, "a.warc", page[:20]):                                  "cut_short",
		apptest.WriteFile(t, "a.wacz", strings.Replace(wacz, "hello", "jello", 1)): "wrong_hash",
		filepath.Join(t.TempDir(), "gone.warc"):                                    "unreadable",
	} {
		for range 2 {
			in := f.take(path, false)
			assert.Equal(t, ingest.Refused, in.State)
			assert.Equal(t, cause, in.Cause)
		}
	}
	assert.Empty(t, f.stored())
	assert.Equal(t, map[ingest.State]int64{ingest.Refused: 5}, f.counts())
}

func TestAFileInPlaceIsReadThereAndMayMove(t *testing.T) {
	f := setup(t)
	path := apptest.WriteFile(t, "\xe8.warc", warctest.Page("http://a.cz/", "a"))
	require.NoError(t, os.Chmod(path, 0o400))
	assert.Equal(t, ingest.Taken, f.take(path, true).State)
	assert.Equal(t, "a", f.Body("http://a.cz/"))
	assert.Empty(t, f.stored())
	_, err := f.Archive.FindPayload(t.Context(), warc.Identify(strings.NewReader("a"), false))
	assert.ErrorIs(t, err, fault.ErrNotFound, "its owner may delete it")

	moved := filepath.Join(t.TempDir(), "b.warc")
	require.NoError(t, os.Rename(path, moved))
	assert.Equal(t, ingest.Duplicate, f.take(moved, true).State)
	assert.Equal(t, "a", f.Body("http://a.cz/"))

	assert.Equal(t, ingest.Duplicate, f.take(moved, false).State)
	require.NoError(t, os.Remove(moved))
	assert.Equal(t, "a", f.Body("http://a.cz/"))
	assert.EqualValues(t, 1, f.captures())
}

func TestAnInterruptedIngestGoesOn(t *testing.T) {
	f := setup(t)
	records := make([]string, 5100)
	for i := range records {
		records[i] = warctest.Page(fmt.Sprint("http://a.cz/", i), "a")
	}
	path := apptest.WriteFile(t, "a.warc", records...)
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := f.Ingests.Take(ctx, f.Admin, path, ingest.Options{Progress: func(_, _ int64) {
		interrupt()
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, f.captures())

	assert.Equal(t, ingest.Taken, f.take(path, false).State)
	assert.EqualValues(t, len(records), f.captures())
	assert.Equal(t, map[ingest.State]int64{ingest.Taken: 1}, f.counts())
}

func TestAFullStoreStopsTheIngestAndRefusesNothing(t *testing.T) {
	f := setup(t, func(c *app.Config) {
		c.MinFree, c.FreeSpace = 1000, func(string) (int64, error) { return 1010, nil }
	})
	path := apptest.WriteFile(t, "a.warc", warctest.Page("http://a.cz/", "a"))
	_, err := f.Ingests.Take(t.Context(), f.Admin, path, ingest.Options{})
	assert.Equal(t, "store_full", apptest.Problems(t, err)[fault.Whole])
	assert.Empty(t, f.counts())
}

func TestAWatchedFileIsTakenOnceItHasStoppedGrowing(t *testing.T) {
	f := setup(t)
	dir, page := t.TempDir(), warctest.Page("http://a.cz/", "a")
	require.NoError(t, os.Mkdir(filepath.Join(dir, "2008"), 0o700))
	var seen ingest.Sightings
	look := func(files ...string) {
		for i := 0; i < len(files); i += 2 {
			require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
		}
		seen = f.Ingests.Look(t.Context(), dir, seen)
	}
	look("2008/a.warc", page[:50], "b.warc.gz.open", page+page, ".c.warc", page+page)
	look("2008/a.warc", page, "bad.warc", "text")
	assert.Empty(t, f.counts())
	look()
	want := map[ingest.State]int64{ingest.Taken: 1, ingest.Refused: 1}
	assert.Equal(t, want, f.counts())

	seen = nil // A restart.
	look()
	look()
	assert.Equal(t, want, f.counts())
	assert.FileExists(t, filepath.Join(dir, "2008/a.warc"))
}

func TestAFilePackedAsOneStreamOrInBlocksKeepsItsRecordsApart(t *testing.T) {
	var plain, tidy string
	for i := range 10 {
		record := warctest.Page(fmt.Sprint("http://a.cz/", i), fmt.Sprint("body ", i))
		tooLong := map[int]string{2: "2", 5: "9000", 6: "900000000000"}[i]
		tidy += record
		plain += strings.Replace(record, "Content-Length: ", "Content-Length: "+tooLong, 1)
	}
	var blocks []string
	for block := range slices.Chunk([]byte(tidy), 77) {
		blocks = append(blocks, string(block))
	}
	f := setup(t)
	for name, file := range map[string]string{
		"stream": warctest.Gzip(plain), "blocks": warctest.Gzip(blocks...),
		"package": warctest.Package(map[string]string{"archive/a.warc": plain}),
	} {
		f.Env = apptest.New(t)
		f.take(apptest.WriteFile(t, name, file), false)
		for _, i := range []int{0, 1, 2, 3, 4, 5, 7, 8, 9} {
			assert.Equal(
				t, fmt.Sprint("body ", i), strings.TrimSpace(f.Body(fmt.Sprint("http://a.cz/", i))), name,
			)
		}
	}
}

func TestAGoodOriginalRestoresAStoredFileThatIsLostOrChanged(t *testing.T) {
	f := setup(t)
	path := apptest.WriteFile(t, "a.warc", warctest.Page("http://a.cz/", "a page"))
	stored := filepath.Join(f.Config.Store, f.take(path, false).File.Name)
	require.NoError(t, os.Remove(stored))
	assert.Equal(t, ingest.Restored, f.take(path, false).Detail)

	apptest.FlipByte(t, stored)
	_, err := f.Fixity.Verify(t.Context(), f.Admin, func(fixity.Check) {})
	require.NoError(t, err)
	assert.Equal(t, ingest.Restored, f.take(path, false).Detail)
	assert.Empty(t, f.take(path, false).Detail)
	assert.Equal(t, "a page", f.Body("http://a.cz/"))
}

func TestNoOriginalIsRestoredIntoAStoreThatIsNotMounted(t *testing.T) {
	f := setup(t)
	var path string
	for name := range strings.FieldsSeq("a b c d e f") {
		path = apptest.WriteFile(t, name, warctest.Page("http://a.cz/", name))
		f.take(path, false)
	}
	require.NoError(t, os.RemoveAll(f.Config.Store))
	require.NoError(t, os.Mkdir(f.Config.Store, 0o750))

	_, err := f.Ingests.Take(t.Context(), f.Admin, path, ingest.Options{})
	assert.ErrorIs(t, err, archive.ErrOtherStore)
	assert.Empty(t, f.stored(), "with one of its files, the folder would pass for the store")
}
