package store_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/store"
	"github.com/waadmin/waadmin/internal/system/store/storetest"
)

func TestAFolderIsAStore(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.Store {
		folder, err := store.Open(filepath.Join(t.TempDir(), "new", "files"))
		require.NoError(t, err)
		return folder
	})
}

func TestAFolderKeepsFilesReadOnlyAndClearsWhatCrashesLeft(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	folder, err := store.Open(dir)
	require.NoError(t, err)
	sum, err := store.Measure(t.Context(), "a.warc", strings.NewReader("abc"))
	require.NoError(t, err)
	assert.Equal(t, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", sum.SHA256)
	require.NoError(t, folder.Put(t.Context(), sum, strings.NewReader("abc")))
	for _, name := range []string{".incoming-old", ".incoming-new"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	longAgo := time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(filepath.Join(dir, ".incoming-old"), longAgo, longAgo))

	for entry, err := range folder.List(t.Context()) {
		require.NoError(t, err)
		assert.Equal(t, "a.warc", entry.Name)
	}
	assert.NoFileExists(t, filepath.Join(dir, ".incoming-old"))
	assert.FileExists(t, filepath.Join(dir, ".incoming-new"))
	info, err := os.Stat(filepath.Join(dir, "a.warc"))
	require.NoError(t, err)
	assert.Zero(t, info.Mode().Perm()&0o222)
}

func TestAnUnusableStoreIsNamedInOneLineWithoutItsSecret(t *testing.T) {
	t.Setenv("AWS_ENDPOINT_URL", "")
	t.Setenv("AWS_ENDPOINT_URL_S3", "")
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	for location, want := range map[string]string{
		file:                          "cannot keep archive files in " + file,
		"ftp://key:hush@host":         "not ftp://",
		"s3://key:hush%zz@bucket":     "s3://bucket/prefix?endpoint=",
		"s3://key:hush@bucket/prefix": "s3://bucket/prefix: name its server",
	} {
		_, err := store.Open(location)
		require.ErrorContains(t, err, want)
		assert.NotRegexp(t, "\n|hush", err.Error())
	}
}

func TestAListThatIsCancelledDoesNotPassForWhole(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	bucket, err := store.Open("s3://key:secret@bucket?endpoint=" + server.URL)
	require.NoError(t, err)
	var last error
	for _, err := range bucket.List(ctx) {
		last = err
	}
	assert.ErrorIs(t, last, context.Canceled)
}
