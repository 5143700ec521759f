package backup_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/backup"
)

func TestTheNextBackupCopiesOnlyNewFilesAndAnInterruptedOneSpoilsNothing(t *testing.T) {
	t.Parallel()
	f, two := setup(t), backup.Options{Keep: 2}
	f.add("b", false)
	first := f.take(two)
	assert.EqualValues(t, 1, first.Copied.Files)

	f.add("a", false)
	f.add("c", true)
	_, err := backup.Take(f.stoppingAt(backup.Copying), f.archive, f.dir, two, f.watcher())
	require.ErrorIs(t, err, context.Canceled)
	// A kill leaves more behind than a stop does.
	require.NoError(t, os.MkdirAll(filepath.Join(f.dir, "unfinished", "database.dump"), 0o700))
	checked, err := f.check()
	require.NoError(t, err)
	assert.Equal(t, first.Folder, checked.Folder)

	// What the folder has is not even opened in the archive.
	require.NoError(t, os.Remove(filepath.Join(f.archive.Store, "b.warc")))
	f.at = map[backup.Step]func(){backup.Copying: func() {
		_, err := f.try(two)
		assert.ErrorContains(t, err, "another backup or restore is using the folder")
	}}
	second := f.take(backup.Options{Keep: 2, SkipInPlace: true})
	assert.Equal(t, [3]int64{3, 1, 1},
		[3]int64{second.Known.Files, second.Copied.Files, second.LeftOut.Files})
	assert.Empty(t, f.warned)

	apptest.FlipByte(t, filepath.Join(f.dir, "files", "a.warc"))
	assert.EqualValues(t, 2, f.take(backup.Options{Keep: 2, Recheck: true}).Copied.Files)
	assert.Contains(t, f.warned, "a.warc: the backup's copy is damaged")
	assert.Equal(t, []string{"000002-2026-06-15", "000003-2026-06-15", "backup.lock", "files"},
		names(t, f.dir))
	checked, err = backup.Check(t.Context(), second.Folder, f.watcher())
	require.NoError(t, err)
	assert.Equal(t, second.LeftOut, checked.LeftOut)
}

func TestABackupTakesTheSecondCopyAndDoesWithoutALostFileOnlyIfAsked(t *testing.T) {
	t.Parallel()
	f := setup(t)
	f.add("changed", false)
	f.add("lost", false)
	apptest.FlipByte(t, filepath.Join(f.archive.Store, "changed.warc"))
	for _, store := range []string{f.archive.Store, f.archive.SecondStore} {
		require.NoError(t, os.Remove(filepath.Join(store, "lost.warc")))
	}
	_, err := f.try(backup.Options{})
	require.ErrorContains(t, err, "files without a good copy: 1")
	assert.Contains(t, f.warned, "changed.warc: the content does not have its SHA-256; taking the")
	_, err = f.check()
	require.ErrorContains(t, err, "no finished backup")

	assert.Zero(t, f.take(backup.Options{SkipLost: true}).Copied, "the failed one's work is kept")
	checked, err := f.check()
	require.NoError(t, err)
	assert.EqualValues(t, 1, checked.LeftOut.Files)

	refusing := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	f.archive.Store, f.archive.SecondStore = "s3://me:hush@bucket?endpoint="+refusing, ""
	_, err = f.try(backup.Options{SkipLost: true})
	assert.ErrorContains(t, err, "s3://bucket: Access Denied", "nothing is lost")

	f.exec(`INSERT INTO profiles (name, engine, sites, check_url, check_text, sealed, saved_at)
		VALUES ('a', 'browser', '{}', 'http://a.cz/', 'a', 'sealed', now())`)
	_, err = f.try(backup.Options{})
	assert.ErrorContains(t, err, "is missing, and profiles need it")

	f.exec("UPDATE goose_db_version SET tstamp = tstamp - interval '1 second'")
	_, err = f.try(backup.Options{})
	assert.ErrorContains(t, err, "it holds backups of another archive")
	f.dir = f.Config.DataDir
	_, err = f.try(backup.Options{})
	assert.ErrorContains(t, err, "it holds something other than backups")
}
