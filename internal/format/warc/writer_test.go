package warc_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/warc"
)

func writerMembers(t *testing.T, path string) (members []string) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	for rest := bufio.NewReader(bytes.NewReader(content)); ; {
		if _, err := rest.Peek(1); err != nil {
			return members
		}
		zip, err := gzip.NewReader(rest)
		require.NoError(t, err)
		zip.Multistream(false)
		member, err := io.ReadAll(zip)
		require.NoError(t, err)
		members = append(members, string(member))
	}
}

func TestWriterGivesEachRecordItsOwnGzipMember(t *testing.T) {
	t.Parallel()
	const request, head = "GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\n"
	at := time.Date(2026, 3, 1, 13, 0, 0, 5000, time.FixedZone("CET", 3600))
	w, err := warc.NewWriter(t.TempDir(), "job", at, warc.Field{Name: "x", Value: "a\nb"})
	require.NoError(t, err)
	_, err = new(warc.Encoder).WriteExchange(w, warc.Exchange{
		URL: "http://a.localhost/", At: at, IP: netip.MustParseAddr("127.0.0.1"),
		Request: []byte(request), HeadSize: int64(len(head)), Truncated: "length",
		Response: io.NewSectionReader(strings.NewReader(head+"abc"), 0, int64(len(head)+3)),
	})
	require.NoError(t, err)
	path, err := w.Finish()
	require.NoError(t, err)

	members := writerMembers(t, path)
	require.Len(t, members, 3)
	assert.Contains(t, members[0], "WARC-Filename: "+filepath.Base(path)+"\r\n")
	assert.Contains(t, members[0], "\r\nx: a b\r\n")
	for _, part := range []string{
		"WARC/1.1\r\nWARC-Type: response\r\n",
		"WARC-Date: 2026-03-01T12:00:00.000005Z\r\n",
		"WARC-IP-Address: 127.0.0.1\r\n",
		"WARC-Truncated: length\r\n",
		"WARC-Payload-Digest: sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5\r\n",
		"Content-Length: 22\r\n\r\n" + head + "abc\r\n\r\n",
	} {
		assert.Contains(t, members[1], part)
	}
	_, id, _ := strings.Cut(members[1], "WARC-Record-ID: ")
	id, _, _ = strings.Cut(id, "\r\n")
	assert.Contains(t, members[2], "WARC-Concurrent-To: "+id+"\r\n")
	assert.True(t, strings.HasSuffix(members[2], "\r\n\r\n"+request+"\r\n\r\n"))
}

func TestWriterNamesOnlyFinishedFilesAndNeverAlike(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var finished []string
	for range 2 {
		w, err := warc.NewWriter(dir, "../run 1", time.Unix(0, 0))
		require.NoError(t, err)
		visible, _ := filepath.Glob(filepath.Join(dir, "*.warc.gz"))
		assert.ElementsMatch(t, finished, visible)
		path, err := w.Finish()
		require.NoError(t, err)
		finished = append(finished, path)
	}
	abandoned, err := warc.NewWriter(dir, "run", time.Unix(0, 0))
	require.NoError(t, err)
	require.NoError(t, abandoned.Abandon())

	all, _ := filepath.Glob(filepath.Join(dir, "*"))
	assert.ElementsMatch(t, finished, all)
}

func TestWriterRefusesABlockShorterThanStated(t *testing.T) {
	t.Parallel()
	_, err := new(warc.Encoder).WriteExchange(io.Discard, warc.Exchange{
		Response: io.NewSectionReader(strings.NewReader("abc"), 0, 9),
	})
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}
