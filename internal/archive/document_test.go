package archive_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

// replace stands for a disk that changes a stored file.
func (f fixture) replace(name, content string) {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	require.NoError(f.t, os.Remove(path))
	require.NoError(f.t, os.WriteFile(path, []byte(content), 0o600))
}

func TestADocumentIsNotChunkedAndStatesItsTrueLength(t *testing.T) {
	f := setup(t)
	f.add("a.warc.gz",
		warctest.Record("response", "http://a.cz/chunked", warctest.HTTP("HTTP/1.1 404 No",
			"2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n", "Transfer-Encoding: chunked", "Content-Type: A/B; c")),
		warctest.Record("response", "http://a.cz/short",
			warctest.HTTP("HTTP/1.1 200 OK", "hello", "Content-Length: 99")),
		warctest.Record("resource", "http://a.cz/file", "hello", "Content-Type: a/b"),
	)
	for path, header := range map[string]http.Header{
		"chunked": {"Content-Type": {"A/B; c"}},
		"short":   {"Content-Length": {"5"}},
		"file":    {"Content-Length": {"5"}, "Content-Type": {"a/b"}},
	} {
		assert.Equal(t, "hello", f.body("http://a.cz/"+path, second(0)))
		assert.Equal(t, header, f.open(f.closest("http://a.cz/"+path, second(0))).Header)
	}
	capture := f.closest("http://a.cz/chunked", second(0))
	assert.Equal(t, "a/b", capture.MediaType)
	assert.Equal(t, http.StatusNotFound, f.open(capture).Status)
}

func TestADamagedRecordNeverReadsAsWhole(t *testing.T) {
	f := setup(t)
	f.add("a.warc.gz", warctest.Page("http://a.cz/", "hello"))
	content := []byte(f.stored("a.warc.gz"))
	content[len(content)-6] ^= 1
	f.replace("a.warc.gz", string(content))

	document, err := f.Open(t.Context(), f.closest("http://a.cz/", second(0)))
	if err == nil {
		defer document.Body.Close()
		var body []byte
		body, err = io.ReadAll(document.Body)
		assert.NotEqual(t, "hello", string(body))
	}
	assert.ErrorAs(t, err, new(*warc.DamageError))
}

func TestAnotherAddressIsNeverGivenOutForACapture(t *testing.T) {
	f := setup(t)
	f.add("a.warc", warctest.Page("http://a.cz/", "public"))
	f.replace("a.warc", warctest.Page("http://b.cz/", "closed"))
	_, err := f.Open(t.Context(), f.closest("http://a.cz/", second(0)))
	assert.ErrorContains(t, err, "another record")
}

func TestALostFileIsNotReportedAsNeverCaptured(t *testing.T) {
	f := setup(t)
	f.add("a.warc", warctest.Page("http://a.cz/", ""))
	require.NoError(t, os.Remove(filepath.Join(f.dir, "a.warc")))
	_, err := f.Open(t.Context(), f.closest("http://a.cz/", second(0)))
	assert.ErrorContains(t, err, "a.warc")
	assert.NotErrorIs(t, err, fault.ErrNotFound)
}
