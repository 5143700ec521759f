package archive_test

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/system/store"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestRegisteringAgainOrAtOnceIndexesOnce(t *testing.T) {
	f := setup(t)
	file, err := f.store("a.warc", warctest.Page("http://a.cz/", "a"))
	require.NoError(t, err)
	registered := make([]archive.File, 4)
	var workers errgroup.Group
	for i := range registered {
		workers.Go(func() (err error) {
			registered[i], err = f.register(file)
			return err
		})
	}
	require.NoError(t, workers.Wait())
	file, err = f.File(t.Context(), f.closest("http://a.cz/", second(0)).FileID)
	require.NoError(t, err)
	assert.Equal(t, []archive.File{file, file, file, file}, registered)
	assert.Equal(t, archive.Totals{Files: 1, Bytes: file.Size, Captures: 1}, f.totals())
}

func TestARolledBackRegistrationLeavesNoCapture(t *testing.T) {
	f := setup(t)
	file, err := f.store("a.warc", warctest.Page("http://a.cz/", "a"))
	require.NoError(t, err)
	tx, err := f.pool.Begin(t.Context())
	require.NoError(t, err)
	_, err = f.Register(t.Context(), tx, file)
	assert.NoError(t, err)
	require.NoError(t, tx.Rollback(t.Context()))

	_, err = f.Closest(t.Context(), weburl.MustParse("http://a.cz/"), second(0))
	assert.ErrorIs(t, err, fault.ErrNotFound)
	assert.Zero(t, f.totals())
}

func TestOnlyAStoredArchiveFileIsRegistered(t *testing.T) {
	f := setup(t)
	file := f.add("a.warc", warctest.Page("http://a.cz/", "a"))
	file.SHA256 = strings.Repeat("0", 64)
	_, err := f.register(file)
	assert.ErrorIs(t, err, store.ErrNameTaken)

	file.Name = "never-stored.warc"
	_, err = f.register(file)
	assert.ErrorIs(t, err, fs.ErrNotExist)

	file, err = f.store("notes.txt", "hello")
	require.NoError(t, err)
	_, err = f.register(file)
	assert.ErrorIs(t, err, warc.ErrNotArchive)
}

func TestALogIsRegisteredWithoutIndexing(t *testing.T) {
	f := setup(t)
	file, err := f.store("crawl.log", "hello")
	require.NoError(t, err)
	require.NoError(t, pgx.BeginFunc(t.Context(), f.pool, func(tx pgx.Tx) (err error) {
		file, err = f.RegisterLog(t.Context(), tx, file)
		return err
	}))
	assert.NotZero(t, file.ID)
	assert.Zero(t, f.totals())
}

func TestADamagedFileKeepsWhatCanBeReadAndItsReport(t *testing.T) {
	f := setup(t)
	sound, cut := warctest.Page("http://a.cz/", "a"), warctest.Page("http://b.cz/", "hello")
	file := f.add("a.warc", sound, cut[:len(cut)-6])
	assert.Equal(t, []archive.Problem{
		{Offset: int64(len(sound)), Cause: "cut_short", Detail: "the record is cut short"},
	}, f.problems(file))
	assert.Equal(t, "hel", f.body("http://b.cz/", second(0)))
	flawed := f.closest("http://b.cz/", second(0))
	assert.True(t, flawed.Flawed)
	assert.Empty(t, f.open(flawed).Header.Get("Content-Length"))

	again, err := f.register(archive.File{Sum: file.Sum})
	require.NoError(t, err)
	assert.Equal(t, file, again)
}

func TestALengthThatIsTooLongNeverShowsTheNextRecord(t *testing.T) {
	f := setup(t)
	long := strings.Replace(warctest.Page("http://a.cz/", "open"), "Length: ", "Length: 2", 1)
	f.add("a.warc", long, warctest.Page("http://b.cz/", strings.Repeat("closed ", 100)))
	assert.Equal(t, "open", strings.TrimSpace(f.body("http://a.cz/", second(0))))
	assert.Contains(t, f.body("http://b.cz/", second(0)), "closed")
}

func TestRecordsWithoutAnOffsetReplayFromAReadableCopy(t *testing.T) {
	f := setup(t)
	whole := warctest.Page("http://a.cz/1", "one") + warctest.Page("http://a.cz/2", "two")
	file := f.add("a.warc.gz", warctest.Page("http://a.cz/0", "own"), whole)
	assert.EqualValues(t, 3, file.Captures)
	assert.Equal(
		t, warctest.Gzip(warctest.Page("http://a.cz/0", "own"), whole), f.stored("a.warc.gz"),
	)
	assert.Equal(t, file.ID, f.closest("http://a.cz/0", second(0)).FileID)
	assert.Equal(t, file.ReadableID, f.closest("http://a.cz/1", second(0)).FileID)
	assert.Equal(t, "two", f.body("http://a.cz/2", second(0)))

	f.add("old.arc.gz", "filedesc://a 0.0.0.0 20080430204825 text/plain 1\n1\n"+
		"http://b.cz/ 10.0.0.1 19990430204825 text/html 4\nbare\n")
	bare := f.open(f.closest("http://b.cz/", second(0)))
	assert.Equal(t, http.Header{"Content-Type": {"text/html"}, "Content-Length": {"4"}}, bare.Header)
}

func TestAPackageReplaysFromItsStoredAndItsCompressedEntries(t *testing.T) {
	f := setup(t)
	file := f.add("a.wacz", warctest.Package(map[string]string{
		"archive/a.warc.gz": warctest.Gzip(warctest.Page("http://a.cz/", "stored")),
		"archive/b.warc":    warctest.Page("http://b.cz/", "deflated"),
		"archive/notes":     "no archive",
	}))
	assert.Equal(t, file.ID, f.closest("http://a.cz/", second(0)).FileID)
	assert.Equal(t, "stored", f.body("http://a.cz/", second(0)))
	assert.Equal(t, "deflated", f.body("http://b.cz/", second(0)))
	assert.Equal(t, "archive/notes", f.problems(file)[0].Part)
}

func TestLongAddressesAndInvalidBytesAreIndexed(t *testing.T) {
	f := setup(t)
	long := "http://a.cz/"
	for len(long) < 20_000 {
		long += rand.Text() // PostgreSQL would compress a repeated text to fit.
	}
	file := f.add("a.warc.gz",
		warctest.Page(long+"1", "one"),
		warctest.Page(long+"2", "two"),
		warctest.Record("response", "http://a.cz/\xe8\x00aj",
			warctest.HTTP("HTTP/1.1 200 OK", "tea", "Content-Type: \xff\x00"),
			"WARC-Payload-Digest: \x00"),
	)
	assert.Zero(t, file.Problems)
	assert.Equal(t, "one", f.body(long+"1", second(0)))
	assert.Equal(t, "two", f.body(long+"2", second(0)))
	assert.Equal(t, "tea", f.body("http://a.cz/%E8%00aj", second(0)))
}

func TestAFileOfManyCapturesIsIndexedWhole(t *testing.T) {
	f := setup(t)
	records := make([]string, 5001)
	for i := range records {
		records[i] = warctest.Page(fmt.Sprint("http://a.cz/", i), fmt.Sprint(i))
	}
	f.add("a.warc", records...)
	assert.EqualValues(t, len(records), f.totals().Captures)
	assert.Equal(t, "5000", f.body("http://a.cz/5000", second(0)))
}
