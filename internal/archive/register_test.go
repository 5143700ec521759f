package archive_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/warc"
	"github.com/waadmin/waadmin/internal/warc/warctest"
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
	file.ID = f.closest("http://a.cz/", second(0)).FileID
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
	assert.ErrorIs(t, err, archive.ErrNameTaken)

	file.Name = "never-stored.warc"
	_, err = f.register(file)
	assert.ErrorIs(t, err, fault.ErrNotFound)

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

func TestADamagedFileKeepsItsSoundCapturesAndItsReport(t *testing.T) {
	f := setup(t)
	sound, cut := warctest.Page("http://a.cz/", "a"), warctest.Page("http://b.cz/", "hello")
	file := f.add("a.warc", sound, cut[:len(cut)-6])
	assert.Equal(t, fmt.Sprintf("offset %d: the record is cut short", len(sound)), file.Damage)
	assert.EqualValues(t, 1, f.totals().Captures)

	again, err := f.register(archive.File{Name: file.Name, Size: file.Size, SHA256: file.SHA256})
	require.NoError(t, err)
	assert.Equal(t, file, again)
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
	assert.Empty(t, file.Damage)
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
