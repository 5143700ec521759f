package main

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

// indexFiles runs index on files given as a name, its content, a name and so on.
func indexFiles(t *testing.T, files ...string) (stdout, stderr string, err error) {
	t.Helper()
	dir, args := t.TempDir(), []string{"index"}
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		require.NoError(t, os.WriteFile(path, []byte(files[i+1]), 0o600))
		args = append(args, path)
	}
	var out, problems strings.Builder
	err = run(t.Context(), args, console{out: &out, err: &problems})
	return out.String(), strings.ReplaceAll(problems.String(), dir+"/", ""), err
}

func zipOf(t *testing.T, name, content string) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	entry, err := archive.Create(name)
	require.NoError(t, err)
	_, err = io.WriteString(entry, content)
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return file.String()
}

func TestIndexPrintsALineForEachCaptureOfEachFile(t *testing.T) {
	t.Parallel()
	stdout, stderr, err := indexFiles(t,
		"a.warc", warctest.Page("http://a.cz/", "a"),
		"b.wacz", zipOf(t, "archive/b.warc.gz", warctest.Gzip(warctest.Page("http://b.cz/", "b"))),
	)
	require.NoError(t, err)
	assert.Empty(t, stderr)
	assert.Regexp(t, `^cz,a\)/ 20240501100000 .*"filename": "a.warc"\}\n`+
		`cz,b\)/ 20240501100000 .*"offset": "0", "filename": "b.warc.gz"\}\n$`, stdout)
}

func TestIndexNamesBadFilesAndGoesOn(t *testing.T) {
	t.Parallel()
	page := warctest.Page("http://a.cz/", "a")
	stdout, stderr, err := indexFiles(t,
		"notes.txt", "hello",
		"empty.wacz", zipOf(t, "datapackage.json", "{}"),
		"cut.wacz", zipOf(t, "archive/cut.warc", page[:20]),
		"a.warc", page,
	)
	assert.EqualError(t, err, "3 of 4 files could not be indexed in full")
	assert.Equal(t, "waadmin: notes.txt: not a WARC or ARC file\n"+
		"waadmin: empty.wacz: a ZIP file, but with no files under archive/\n"+
		"waadmin: cut.wacz/archive/cut.warc: offset 0: the record is cut short\n", stderr)
	assert.Contains(t, stdout, `"filename": "a.warc"`)
}

func TestIndexNamesAMissingFile(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	path := filepath.Join(t.TempDir(), "gone.warc")
	assert.Error(t, run(t.Context(), []string{"index", path}, console{out: io.Discard, err: &stderr}))
	assert.Contains(t, stderr.String(), "gone.warc: no such file")
}
