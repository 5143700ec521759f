package postgres_test

import (
	"fmt"
	"net"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func open(t *testing.T, cfg postgres.Config) *postgres.DB {
	t.Helper()
	db, err := postgres.Open(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

// prepared is the URL of a new, migrated database on which sql has been run.
func prepared(t *testing.T, sql string) string {
	t.Helper()
	url := pgtest.URL(t)
	_, err := open(t, postgres.Config{URL: url}).Pool.Exec(t.Context(), sql)
	require.NoError(t, err)
	return url
}

func TestThePrivateDatabaseIsDurableAndKeepsItsRows(t *testing.T) {
	t.Parallel()
	cfg := postgres.Config{DataDir: filepath.Join(t.TempDir(), "můj archiv")}
	db := open(t, cfg)
	_, err := db.Pool.Exec(t.Context(), "CREATE TABLE kept AS SELECT current_setting('fsync')")
	require.NoError(t, err)
	require.NoError(t, db.Close())
	assert.NoFileExists(t, filepath.Join(cfg.DataDir, "postgres/data/postmaster.pid"))

	var fsync string
	require.NoError(t, open(t, cfg).Pool.QueryRow(t.Context(), "TABLE kept").Scan(&fsync))
	assert.Equal(t, "on", fsync)
}

func TestSeveralStartsAtOnceMigrateOnce(t *testing.T) {
	t.Parallel()
	url := prepared(t, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	var starts errgroup.Group
	for range 4 {
		starts.Go(func() error {
			db, err := postgres.Open(t.Context(), postgres.Config{URL: url})
			if err != nil {
				return err
			}
			defer db.Close()
			_, err = db.Pool.Exec(t.Context(), "SELECT FROM users, river_job")
			return err
		})
	}
	require.NoError(t, starts.Wait())
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	for _, sql := range []string{
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)",
		"INSERT INTO river_migration (line, version) VALUES ('main', 9999)",
	} {
		_, err := postgres.Open(t.Context(), postgres.Config{URL: prepared(t, sql)})
		require.ErrorIs(t, err, postgres.ErrNewerSchema)
		assert.ErrorContains(t, err, "version 9999")
	}
}

func TestTheURLMaySetTheSizeOfThePool(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	assert.GreaterOrEqual(t, open(t, postgres.Config{URL: url}).Pool.Config().MaxConns, int32(16))
	assert.EqualValues(t, 1,
		open(t, postgres.Config{URL: url + "&pool_max_conns=1"}).Pool.Config().MaxConns)
}

func TestAnUnreachableServerIsOneLineWithoutThePassword(t *testing.T) {
	t.Parallel()
	var config net.ListenConfig
	mute, err := config.Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer mute.Close()
	noSocket := t.TempDir()

	for url, want := range map[string]string{
		fmt.Sprintf("postgres://u:s3cret@%s/db?connect_timeout=1", mute.Addr()): "no answer in time",

		"host=" + noSocket + " password=s3cret":          "connect to PostgreSQL at " + noSocket,
		"postgres://u:s3cret/x@[/db":                     "percent-encoded",
		pgtest.URL(t) + "&dbname=absent&password=s3cret": `database "absent" does not exist`,
	} {
		_, err := postgres.Open(t.Context(), postgres.Config{URL: url})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "s3cret")
		assert.NotContains(t, err.Error(), "\n")
	}
}
