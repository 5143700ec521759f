package backup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/backup"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/system/secret"
)

func TestARestoreGivesTheArchiveOfOneMomentToAnOrdinaryUserOfAServer(t *testing.T) {
	t.Parallel()
	f := setup(t)
	f.add("stored", false)
	f.add("stays", true)
	gone := f.add("gone", true)
	sealed, err := f.archive.Key.Seal([]byte("cookie"), "profile")
	require.NoError(t, err)
	f.at = map[backup.Step]func(){backup.Dumping: func() { f.add("late", false) }}
	f.take(backup.Options{})
	require.NoError(t, os.Remove(gone))

	to := f.elsewhere()
	_, err = backup.Restore(f.stoppingAt(backup.Loading), to, f.dir, f.watcher())
	require.Error(t, err)
	report, err := f.restore(to)
	require.NoError(t, err)
	assert.Zero(t, report.Copied, "the interrupted one's work is kept")
	assert.Equal(t, []string{"gone.warc", "stored.warc"}, names(t, to.Store))

	e := f.opened(to)
	for _, name := range []string{"stored", "stays", "gone"} {
		assert.Equal(t, name, e.Body("http://"+name+".cz/"))
	}
	check, err := e.Fixity.Verify(t.Context(), e.Admin, func(fixity.Check) {})
	require.NoError(t, err)
	assert.Equal(t, [3]int64{3, 0, 0}, [3]int64{check.Files, check.Repaired, check.Faults})
	assert.Len(t, names(t, e.Config.SecondStore), 3)
	opened, err := to.Key.Open(sealed, "profile")
	require.NoError(t, err)
	assert.Equal(t, "cookie", string(opened))

	_, err = f.restore(to)
	assert.ErrorContains(t, err, "the database has tables already")

	// Only the database was lost.
	to = f.elsewhere()
	to.Store = f.archive.Store
	_, err = f.restore(to)
	require.NoError(t, err)
	assert.Contains(t, f.warned, "files in the store that the backup does not know: 1")
	f.archive, f.dir = to, t.TempDir()
	assert.EqualValues(t, 3, f.take(backup.Options{}).Known.Files)
}

func TestARestoreChangesNothingUnlessAllIsWell(t *testing.T) {
	t.Parallel()
	f := setup(t)
	f.add("a", false)
	_, err := f.archive.Key.Seal(nil, "profile")
	require.NoError(t, err)
	own, to := f.take(backup.Options{}).Folder, f.elsewhere()
	refused := func(to backup.Archive, want string) {
		t.Helper()
		_, err := f.restore(to)
		assert.ErrorContains(t, err, want)
	}
	spoilt := func(path, old, spoilt, want string) {
		t.Helper()
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.Rename(path, path+".good"))
		if old != "" {
			require.NoError(t,
				os.WriteFile(path, []byte(strings.Replace(string(content), old, spoilt, 1)), 0o600))
		}
		refused(to, want)
		require.NoError(t, os.Rename(path+".good", path))
	}
	file, manifest := filepath.Join(f.dir, "files", "a.warc"), filepath.Join(own, "manifest.json")
	spoilt(file, "a.cz", "b.cz", "missing or damaged in the backup: 1")
	spoilt(file, "", "", "missing or damaged in the backup: 1")
	assert.Equal(t, "a.warc: it is missing\n", f.warned)
	spoilt(filepath.Join(own, "database.dump"), "captures", "Captures", "database.dump: the content")
	spoilt(filepath.Join(own, "files.jsonl"), "a.warc", "b.warc", "files.jsonl: the content")
	spoilt(filepath.Join(own, "secrets.key"), "", "", "secrets.key: it is missing")
	spoilt(manifest, "secrets.key", "secrets.kez", "it is damaged")
	spoilt(manifest, `"format": 1`, `"format": 2`, "it has format 2")

	for store, want := range map[string]string{
		filepath.Dir(apptest.WriteFile(t, "b.warc", "b")): "none of this archive's",
		filepath.Dir(apptest.WriteFile(t, "a.warc", "b")): "has other content as a.warc",
		filepath.Dir(file): "cannot be the store",
	} {
		refused(backup.Archive{Database: to.Database, Store: store, Key: to.Key}, want)
	}
	to.Key = secret.KeyFile(apptest.WriteFile(t, "key", strings.Repeat("ab", 32)))
	refused(to, "holds another key")
	assert.NoDirExists(t, filepath.Dir(to.Store))
}
