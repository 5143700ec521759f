package apptest

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Captured puts a small page into the archive for each address and time.
func (e *Env) Captured(captures ...access.Capture) archive.File {
	e.t.Helper()
	records := postgres.Map(captures, func(c access.Capture) string {
		return warctest.Page(c.URL.String(), "A page", "WARC-Date: "+c.At.Format(time.RFC3339))
	})
	return e.Archived(records...)
}

// Archived puts a file of WARC records into the archive.
func (e *Env) Archived(records ...string) archive.File {
	e.t.Helper()
	ctx, path := e.t.Context(), WriteFile(e.t, rand.Text()+".warc", records...)
	file, err := e.Archive.Store(ctx, path)
	require.NoError(e.t, err)
	require.NoError(e.t, pgx.BeginFunc(ctx, e.Config.Pool, func(tx pgx.Tx) (err error) {
		file, err = e.Archive.Register(ctx, tx, file)
		return err
	}))
	return file
}

// WriteFile makes a file in a folder of its own, and gives its path.
func WriteFile(t *testing.T, name string, content ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(content, "")), 0o600))
	return path
}

// FlipByte changes one bit near the end of a file, as a failing disk would.
func FlipByte(t *testing.T, path string) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	content[len(content)-6] ^= 1
	require.NoError(t, errors.Join(os.Remove(path), os.WriteFile(path, content, 0o600)))
}

// Body is the payload of an address's newest capture.
func (e *Env) Body(address string) string {
	e.t.Helper()
	capture, err := e.Archive.Closest(e.t.Context(), weburl.MustParse(address), time.Time{})
	require.NoError(e.t, err)
	document, err := e.Archive.Open(e.t.Context(), capture)
	require.NoError(e.t, err)
	defer document.Body.Close()
	body, err := io.ReadAll(document.Body)
	require.NoError(e.t, err)
	return string(body)
}

// IndexTexts has the workers read every text that waits.
func (e *Env) IndexTexts() {
	e.t.Helper()
	require.NoError(e.t, e.Search.Plan(e.t.Context()))
	defer e.StartWorkers()()
	Await(e.t, "the texts were not indexed", func() bool {
		status, err := e.Search.Status(e.t.Context())
		return err == nil && status.Waiting == 0
	})
}
