package archive_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type fixture struct {
	*archive.Archive
	t    *testing.T
	pool *pgxpool.Pool
	dir  string
}

func setup(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	e := apptest.New(t)
	return fixture{e.Archive, t, e.Config.Pool, e.Config.Store}
}

func (f fixture) stored(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir, name))
	require.NoError(f.t, err)
	return string(content)
}

func (f fixture) problems(file archive.File) []archive.Problem {
	f.t.Helper()
	page, err := f.Problems(f.t.Context(), file, 0, 10)
	require.NoError(f.t, err)
	return page.Items
}

func (f fixture) store(name, content string) (archive.File, error) {
	path := filepath.Join(f.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		return archive.File{}, err
	}
	return f.Store(f.t.Context(), path)
}

func (f fixture) register(file archive.File) (archive.File, error) {
	err := pgx.BeginFunc(f.t.Context(), f.pool, func(tx pgx.Tx) (err error) {
		file, err = f.Register(f.t.Context(), tx, file)
		return err
	})
	return file, err
}

// add stores and registers records, gzipped if the name says so.
func (f fixture) add(name string, records ...string) archive.File {
	f.t.Helper()
	content := strings.Join(records, "")
	if strings.HasSuffix(name, ".gz") {
		content = warctest.Gzip(records...)
	}
	file, err := f.store(name, content)
	require.NoError(f.t, err)
	file, err = f.register(file)
	require.NoError(f.t, err)
	return file
}

func (f fixture) closest(address string, at time.Time) archive.Capture {
	f.t.Helper()
	capture, err := f.Closest(f.t.Context(), weburl.MustParse(address), at)
	require.NoError(f.t, err)
	return capture
}

func (f fixture) open(capture archive.Capture) *archive.Document {
	f.t.Helper()
	document, err := f.Open(f.t.Context(), capture)
	require.NoError(f.t, err)
	f.t.Cleanup(func() { require.NoError(f.t, document.Body.Close()) })
	return document
}

// body is that of the closest capture.
func (f fixture) body(address string, at time.Time) string {
	f.t.Helper()
	body, err := io.ReadAll(f.open(f.closest(address, at)).Body)
	require.NoError(f.t, err)
	return string(body)
}

func (f fixture) totals() archive.Totals {
	f.t.Helper()
	totals, err := f.Totals(f.t.Context())
	require.NoError(f.t, err)
	return totals
}

// second counts from the date of a record that is given no other.
func second(n int) time.Time { return time.Date(2024, 5, 1, 10, 0, n, 0, time.UTC) }

func dated(at time.Time) string { return "WARC-Date: " + at.Format(time.RFC3339Nano) }

func redirect(from, to string, fields ...string) string {
	response := warctest.HTTP("HTTP/1.1 301 Moved", "", "Location: "+to)
	return warctest.Record("response", from, response, fields...)
}
