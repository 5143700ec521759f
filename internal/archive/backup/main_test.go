package backup_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/backup"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/system/secret"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// fixture is an archive with a second store, and a folder for its backups.
type fixture struct {
	*apptest.Env
	t       *testing.T
	archive backup.Archive
	dir     string
	// at is called as each step begins. warned is what the last call warned of.
	at     map[backup.Step]func()
	warned string
}

func setup(t *testing.T) *fixture {
	e := apptest.New(t, func(c *app.Config) { c.SecondStore = t.TempDir() })
	return &fixture{Env: e, t: t, dir: t.TempDir(), archive: backup.Archive{
		Database: postgres.Config{URL: e.Config.Pool.Config().ConnString()},
		Store:    e.Config.Store, SecondStore: e.Config.SecondStore,
		Key: secret.KeyFile(filepath.Join(t.TempDir(), "secrets.key")),
	}}
}

// add takes in NAME.warc, with a capture of NAME.cz, and gives the original's path.
func (f *fixture) add(name string, inPlace bool) string {
	path := apptest.WriteFile(f.t, name+".warc", warctest.Page("http://"+name+".cz/", name))
	_, err := f.Ingests.Take(f.t.Context(), f.Admin, path, ingest.Options{InPlace: inPlace})
	require.NoError(f.t, err)
	return path
}

func (f *fixture) watcher() backup.Watcher {
	f.warned = ""
	return backup.Watcher{
		Clock: clockwork.NewFakeClockAt(f.Clock.Now()),
		Warn:  func(format string, args ...any) { f.warned += fmt.Sprintf(format+"\n", args...) },
		Progress: func(step backup.Step, _, _ int64) {
			if do := f.at[step]; do != nil {
				delete(f.at, step)
				do()
			}
		},
	}
}

// stoppingAt gives a context that ends as the step begins.
func (f *fixture) stoppingAt(step backup.Step) context.Context {
	ctx, cancel := context.WithCancel(f.t.Context())
	f.at = map[backup.Step]func(){step: cancel}
	return ctx
}

func (f *fixture) try(o backup.Options) (backup.Report, error) {
	return backup.Take(f.t.Context(), f.archive, f.dir, o, f.watcher())
}

func (f *fixture) take(o backup.Options) backup.Report {
	f.t.Helper()
	report, err := f.try(o)
	require.NoError(f.t, err)
	return report
}

func (f *fixture) check() (backup.Report, error) {
	return backup.Check(f.t.Context(), f.dir, f.watcher())
}

func (f *fixture) restore(to backup.Archive) (backup.Report, error) {
	return backup.Restore(f.t.Context(), to, f.dir, f.watcher())
}

func (f *fixture) exec(statement string) {
	f.t.Helper()
	require.NoError(f.t, postgres.Done(f.Config.Pool.Exec(f.t.Context(), statement)))
}

// elsewhere is an empty database of an ordinary user with a password, and folders not yet made.
func (f *fixture) elsewhere() backup.Archive {
	name, dir := fmt.Sprintf("owner_%x", rand.Text()[:8]), filepath.Join(f.t.TempDir(), "new")
	f.exec("CREATE ROLE " + name + " LOGIN PASSWORD 'p@ss w/rd'")
	f.exec("CREATE DATABASE " + name + " OWNER " + name)
	u, err := url.Parse(f.archive.Database.URL)
	require.NoError(f.t, err)
	socket := u.Query().Get("host")
	rules := "local all waadmin trust\nlocal all all scram-sha-256\n"
	draft := filepath.Join(socket, name)
	require.NoError(f.t, os.WriteFile(draft, []byte(rules), 0o644))
	require.NoError(f.t, os.Chmod(draft, 0o644))
	require.NoError(f.t, os.Rename(draft, filepath.Join(socket, "pg_hba.conf")))
	f.exec("SELECT pg_reload_conf()")
	u.User, u.Path = url.UserPassword(name, "p@ss w/rd"), name
	u.RawQuery = url.Values{"host": {socket}, "pool_max_conns": {"4"}}.Encode()
	return backup.Archive{
		Database: postgres.Config{URL: u.String()}, Store: filepath.Join(dir, "files"),
		Key: secret.KeyFile(filepath.Join(dir, "secrets.key")),
	}
}

// opened is the program on a restored archive, with a new second store.
func (f *fixture) opened(a backup.Archive) *apptest.Env {
	pool, err := pgxpool.New(f.t.Context(), a.Database.URL)
	require.NoError(f.t, err)
	f.t.Cleanup(pool.Close)
	return apptest.New(f.t, func(c *app.Config) {
		c.Pool, c.Store, c.SecondStore = pool, a.Store, f.t.TempDir()
	})
}

func names(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
