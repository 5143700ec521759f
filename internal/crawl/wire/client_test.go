package wire

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	ok      = "HTTP/1.1 200 OK\r\n"
	chunked = ok + "Transfer-Encoding: chunked\r\n\r\n"
)

// answering starts a server that writes to the bare connection and closes it.
func answering(t *testing.T, answer func(net.Conn)) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if assert.NoError(t, err) {
			defer conn.Close()
			answer(conn)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func saying(t *testing.T, text string) *httptest.Server {
	t.Helper()
	return answering(t, func(conn net.Conn) { fmt.Fprint(conn, text) })
}

func clientFor(t *testing.T, server *httptest.Server) (*Client, Request) {
	t.Helper()
	guard := reach.Guard{}.With(netip.MustParseAddrPort(server.Listener.Addr().String()))
	client := &Client{Guard: guard, SpoolDir: t.TempDir(), Patience: DefaultPatience()}
	t.Cleanup(client.Close)
	return client, Request{URL: weburl.MustParse(server.URL), MaxBytes: 10}
}

func get(t *testing.T, client *Client, req Request) (reply *Reply, raw string) {
	t.Helper()
	reply, err := client.Get(t.Context(), req)
	require.NoError(t, err)
	t.Cleanup(reply.Discard)
	content, err := io.ReadAll(reply.Raw())
	require.NoError(t, err)
	return reply, string(content)
}

func TestTheBytesOfAReplyAreKeptExactly(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before, raw, after, content string
		truncated                   Truncation
	}{
		"a length":       {raw: ok + "content-LENGTH:2\r\n\r\nab", after: "junk", content: "ab"},
		"chunks":         {raw: chunked + "1;x\r\na\r\n1\r\nb\r\n0\r\nT: 1\r\n\r\n", content: "ab"},
		"a close":        {raw: "HTTP/1.0 200\nno field\nA: b\n c\n\nab", content: "ab"},
		"two lengths":    {raw: ok + "Content-Length: 1, 2\r\n\r\nabc", content: "abc"},
		"no body":        {raw: "HTTP/1.1 204 No\r\nContent-Length: 5\r\n\r\n"},
		"an early hint":  {before: "HTTP/1.1 103 Hints\r\n\r\n", raw: ok + "\r\na", content: "a"},
		"stray blanks":   {before: "\r\n \n", raw: ok + "\r\na", content: "a"},
		"no header":      {raw: "\n<p>old", content: "\n<p>old"},
		"just the limit": {raw: ok + "\r\n0123456789", content: "0123456789"},
		"over the limit": {
			raw: ok + "\r\n0123456789", after: "a", content: "0123456789", truncated: TooLong,
		},
		"too few bytes": {
			raw: ok + "Content-Length: 5\r\n\r\nab", content: "ab", truncated: Disconnected,
		},
		"too few chunks": {raw: chunked + "1\r\na\r\n", content: "a", truncated: Disconnected},
		"bad chunks":     {raw: chunked + "1\r\na\r\n<p>\r\n", content: "a", truncated: Garbled},
		"no chunks":      {raw: chunked + "<html>", content: "<html>"},
	} {
		client, req := clientFor(t, saying(t, c.before+c.raw+c.after))
		reply, raw := get(t, client, req)
		assert.Equal(t, c.raw, raw, name)
		assert.Equal(t, c.content, string(reply.Content(100)), name)
		assert.Len(t, c.content, int(reply.BodySize), name)
		assert.Equal(t, c.truncated, reply.Truncated, name)
	}
}

func TestWhatIsNoReplyIsAnError(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]error{
		"":                 io.EOF,
		ok + "A: b":        io.EOF,
		"SSH-2.0-Server\n": ErrNotHTTP,
		ok + strings.Repeat("A: b\r\n", maxHead/6): ErrLongHead,
	} {
		client, req := clientFor(t, saying(t, text))
		_, err := client.Get(t.Context(), req)
		assert.ErrorIs(t, err, want)
	}
}

func TestAConnectionIsReusedDespiteABadCertificate(t *testing.T) {
	t.Parallel()
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.StartTLS()
	t.Cleanup(server.Close)
	client, req := clientFor(t, server)
	req.MaxBytes = 100

	get(t, client, req)
	get(t, client, req)
	assert.EqualValues(t, 1, connections.Load())

	server.CloseClientConnections()
	reply, _ := get(t, client, req)
	assert.Equal(t, http.StatusNotFound, reply.Status)
	assert.EqualValues(t, 2, connections.Load())
}

func TestADripIsCutOffAndKept(t *testing.T) {
	t.Parallel()
	client, req := clientFor(t, answering(t, func(conn net.Conn) {
		_, err := fmt.Fprint(conn, ok+"\r\n")
		for drip := time.Tick(20 * time.Millisecond); err == nil; <-drip {
			_, err = fmt.Fprint(conn, "x")
		}
	}))
	client.Patience.Grace, req.MaxBytes = time.Second, 1000
	reply, raw := get(t, client, req)
	assert.Equal(t, TooSlow, reply.Truncated)
	assert.Contains(t, raw, "\r\n\r\nx")
}

func TestALargeReplyGoesThroughTheDisk(t *testing.T) {
	t.Parallel()
	text := ok + "\r\n" + strings.Repeat("0123456", spool.InMemory/2)
	client, req := clientFor(t, saying(t, text))
	req.MaxBytes = 1 << 30
	_, raw := get(t, client, req)
	assert.Zero(t, strings.Compare(text, raw))

	client.SpoolDir = filepath.Join(client.SpoolDir, "missing")
	_, err := client.Get(t.Context(), req)
	assert.ErrorIs(t, err, spool.ErrDisk)
}

func TestContentExpandsOnlyToItsLimit(t *testing.T) {
	t.Parallel()
	var bomb bytes.Buffer
	zip := gzip.NewWriter(&bomb)
	fmt.Fprint(zip, strings.Repeat("a", 1<<20))
	require.NoError(t, zip.Close())

	for _, body := range []string{bomb.String(), "aaaaaa, and mislabelled"} {
		client, req := clientFor(t, saying(t, ok+"Content-Encoding: gzip\r\n\r\n"+body))
		req.MaxBytes = 1 << 20
		reply, _ := get(t, client, req)
		assert.Equal(t, "aaaaa", string(reply.Content(5)))
	}
}

func FuzzReply(f *testing.F) {
	f.Add(chunked + "1\r\na\r\n0\r\n\r\n")
	f.Add("HTTP/1.1 100\n\n" + ok + "Content-Encoding: deflate\n \nContent-Length: 3\n\nabc")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		reply := &Reply{spool: spool.New(dir)}
		defer reply.Discard()
		if reply.read(bufio.NewReader(io.TeeReader(strings.NewReader(text), reply.spool)), 9) != nil {
			return
		}
		raw, err := io.ReadAll(reply.Raw())
		require.NoError(t, err)
		assert.Contains(t, text, string(raw))
		assert.GreaterOrEqual(t, int64(len(raw)), reply.HeadSize+reply.BodySize)
		assert.LessOrEqual(t, len(reply.Content(20)), 20)
	})
}

func TestASecretTakesNoConnectionThatWasMadeWithoutCheckingTheCertificate(t *testing.T) {
	t.Parallel()
	server := httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	client, req := clientFor(t, server)
	hasSecret := false
	client.Strict, req.MaxBytes = func(weburl.URL) bool { return hasSecret }, 100
	get(t, client, req)

	hasSecret = true
	_, err := client.Get(t.Context(), req)
	assert.ErrorAs(t, err, new(*tls.CertificateVerificationError))
}
