package cluster_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

func refusal(t *testing.T, cfg cluster.Config) string {
	t.Helper()
	cfg.Disposable = true
	c, err := cluster.Join(t.Context(), cfg)
	if err == nil {
		require.NoError(t, c.Leave())
	}
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "\n")
	return err.Error()
}

func write(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func TestAMissingPostgreSQLSaysHowToInstallIt(t *testing.T) {
	t.Parallel()
	message := refusal(t, cluster.Config{Dir: t.TempDir(), Programs: []string{t.TempDir()}})
	assert.Contains(t, message, "not installed: run `apt install postgresql`")
}

func TestAFolderThatCannotBeMadeIsNamed(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	write(t, file, "")
	dir := filepath.Join(file, "postgres")
	assert.Contains(t, refusal(t, cluster.Config{Dir: dir}),
		"cannot write to "+dir+": not a directory")
}

func TestAClusterOfAnotherVersionNamesTheVersionItNeeds(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "data", "PG_VERSION"), "99\n")
	assert.Contains(t, refusal(t, cluster.Config{Dir: dir}),
		"made by PostgreSQL 99, which is not installed (found version ")
}

func TestADamagedClusterIsNeverReplaced(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	table := filepath.Join(dir, "data", "base", "1")
	write(t, table, "rows")
	assert.Contains(t, refusal(t, cluster.Config{Dir: dir}), "damaged")
	assert.FileExists(t, table)
}

func TestAServerThatCannotStartIsQuoted(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, join(t, dir).Leave())

	for setting, want := range map[string]string{
		"shared_preload_libraries = 'absent'": `could not access file "absent"`,
		"shared_bufers = 1GB":                 `unrecognized configuration parameter "shared_bufers"`,
	} {
		write(t, filepath.Join(dir, "data", "postgresql.conf"), setting)
		assert.Contains(t, refusal(t, cluster.Config{Dir: dir}), want)
	}
}

func TestAServerThatSomeoneElseStartedIsLeftAlone(t *testing.T) {
	t.Parallel()
	theirs, ours := t.TempDir(), t.TempDir()
	join(t, theirs)
	// Seen from ours, the server holds no lock, as if it had been started by hand.
	require.NoError(t, os.Symlink(filepath.Join(theirs, "data"), filepath.Join(ours, "data")))
	pid := serverPID(t, theirs)

	require.NoError(t, join(t, ours).Leave())
	assert.Equal(t, pid, serverPID(t, theirs))

	require.NoError(t, os.Remove(filepath.Join(theirs, "data", ".s.PGSQL.5432")))
	assert.Contains(t, refusal(t, cluster.Config{Dir: ours}), "that waadmin did not start")
	assert.Equal(t, pid, serverPID(t, theirs))
}
