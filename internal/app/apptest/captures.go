package apptest

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/warc/warctest"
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
	ctx, path := e.t.Context(), filepath.Join(e.t.TempDir(), rand.Text()+".warc")
	require.NoError(e.t, os.WriteFile(path, []byte(strings.Join(records, "")), 0o600))
	file, err := e.Archive.Store(ctx, path)
	require.NoError(e.t, err)
	require.NoError(e.t, pgx.BeginFunc(ctx, e.Config.Pool, func(tx pgx.Tx) (err error) {
		file, err = e.Archive.Register(ctx, tx, file)
		return err
	}))
	return file
}
