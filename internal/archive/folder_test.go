package archive_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/archive"
)

func (f fixture) stored(name string) string {
	f.t.Helper()
	file, err := f.OpenFile(f.t.Context(), name)
	require.NoError(f.t, err)
	defer file.Close()
	content, err := io.ReadAll(file)
	require.NoError(f.t, err)
	return string(content)
}

func (f fixture) names() (names []string) {
	f.t.Helper()
	entries, err := os.ReadDir(f.dir)
	require.NoError(f.t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestStoringTwiceKeepsOneReadOnlyCopy(t *testing.T) {
	f := setup(t)
	for range 2 {
		file, err := f.store("a.warc", "abc")
		require.NoError(t, err)
		assert.Equal(t, archive.File{
			Name: "a.warc", Size: 3,
			SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
		}, file)
	}
	assert.Equal(t, "abc", f.stored("a.warc"))
	assert.Equal(t, []string{"a.warc"}, f.names())
	info, err := os.Stat(filepath.Join(f.dir, "a.warc"))
	require.NoError(t, err)
	assert.Zero(t, info.Mode().Perm()&0o222)
}

func TestOfRivalsForOneNameOneWinsAndIsNeverReplaced(t *testing.T) {
	f := setup(t)
	winners := make(chan string, 8)
	var rivals errgroup.Group
	for i := range cap(winners) {
		rivals.Go(func() error {
			_, err := f.store("a.warc", strconv.Itoa(i))
			if err == nil {
				winners <- strconv.Itoa(i)
			}
			return err
		})
	}
	assert.ErrorIs(t, rivals.Wait(), archive.ErrNameTaken)
	require.Len(t, winners, 1)
	assert.Equal(t, <-winners, f.stored("a.warc"))
	assert.Equal(t, []string{"a.warc"}, f.names())
}

func TestAFailedCopyLeavesNothingBehind(t *testing.T) {
	f := setup(t)
	_, err := f.Store(t.Context(), t.TempDir())
	assert.Error(t, err)

	_, err = f.store(".hidden", "abc")
	assert.ErrorIs(t, err, archive.ErrName)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = f.Store(ctx, "folder_test.go")
	assert.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, f.names())
}

func TestOnlyStoredFilesCanBeOpened(t *testing.T) {
	f := setup(t)
	require.NoError(t, os.WriteFile(filepath.Join(f.dir, "..", "outside"), nil, 0o600))
	for _, name := range []string{"missing", "", "..", "../outside", "a/../../outside", "a\x00"} {
		_, err := f.OpenFile(t.Context(), name)
		assert.ErrorContains(t, err, "missing from the store", "%q", name)
	}
}

func TestAnUnusableFolderIsNamedInOneLine(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	_, err := archive.OpenFolder(file)
	require.ErrorContains(t, err, "cannot keep archive files in "+file)
	assert.NotContains(t, err.Error(), "\n")
}
