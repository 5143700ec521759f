package replay_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	web     = "/web/20240501100000"
	address = "https://a.cz/dir/page?q"
)

func newPage(contentType, body string) replay.Page {
	return replay.Page{
		Capture: archive.Capture{
			URL: weburl.MustParse(address), At: time.Date(2024, 5, 1, 10, 0, 0, 0, time.UTC),
		},
		Document: &archive.Document{
			Status: http.StatusOK,
			Header: http.Header{"Content-Type": {contentType}},
			Body:   io.NopCloser(strings.NewReader(body)),
		},
	}
}

func get() *http.Request { return httptest.NewRequest(http.MethodGet, "/", nil) }

func show(t require.TestingT, r *http.Request, page replay.Page) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	require.NoError(t, replay.Write(w, r, page))
	return w
}

func TestIdentityGivesThePayloadUnchanged(t *testing.T) {
	t.Parallel()
	payload := warctest.Gzip(`<a href="/x">`)
	page := newPage("text/html", payload)
	page.Modifier, page.Banner = replay.Identity, []byte("banner")
	page.Document.Header.Set("Content-Encoding", "gzip")
	w := show(t, get(), page)
	assert.Equal(t, payload, w.Body.String())
	assert.Equal(t, "gzip", w.Header().Get("Content-Encoding"))
}

func TestEveryReplyHasOurPolicyAndOnlySafeArchivedHeaders(t *testing.T) {
	t.Parallel()
	for _, m := range []replay.Modifier{replay.Plain, replay.Identity, replay.Image} {
		page := newPage("text/html; charset=windows-1250", "moved")
		page.Modifier, page.Document.Status = m, http.StatusFound
		page.Document.Header.Set("Location", "../\xe8")
		unsafe := []string{
			"Set-Cookie", "X-Frame-Options", "Strict-Transport-Security", "Clear-Site-Data", "Link",
			"Cache-Control", "Service-Worker-Allowed", "Content-Security-Policy", "Alt-Svc", "Refresh",
		}
		for _, name := range unsafe {
			page.Document.Header.Set(name, "archived")
		}
		w := show(t, get(), page)
		for _, name := range unsafe {
			assert.NotContains(t, w.Header().Values(name), "archived", name)
		}
		assert.Equal(t, http.StatusFound, w.Code)
		assert.Equal(t, web+string(m)+"/https://a.cz/%E8", w.Header().Get("Location"))
		assert.Equal(t, "text/html; charset=windows-1250", w.Header().Get("Content-Type"))
		assert.Equal(t, "Wed, 01 May 2024 10:00:00 GMT", w.Header().Get("Memento-Datetime"))
		assert.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'self'")
		assert.Contains(t, w.Header().Get("Connection-Allowlist"), "(response-origin)")
	}
}

func TestARedirectOutOfTheWebIsDropped(t *testing.T) {
	t.Parallel()
	page := newPage("", "")
	page.Document.Header.Set("Location", "ftp://a.cz/")
	assert.Empty(t, show(t, get(), page).Header().Get("Location"))
}

func TestAServiceWorkersScriptIsRefused(t *testing.T) {
	t.Parallel()
	r := get()
	r.Header.Set("Service-Worker", "script")
	assert.Equal(t, http.StatusForbidden, show(t, r, newPage("text/javascript", "")).Code)
}

func TestCompressedBodiesAreDecodedBeforeRewriting(t *testing.T) {
	t.Parallel()
	compress := func(open func(io.Writer) io.WriteCloser) string {
		var out bytes.Buffer
		w := open(&out)
		_, err := io.WriteString(w, "url(/x)")
		require.NoError(t, errors.Join(err, w.Close()))
		return out.String()
	}
	zipped := compress(func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
	for _, test := range [][2]string{
		{"gzip", zipped},
		{"GZIP", zipped + "junk"},
		{"gzip", zipped[:len(zipped)-4]},
		{"gzip", "url(/x)"},
		{"utf-8", "url(/x)"},
		{"br", compress(func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) })},
		{"deflate", compress(func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })},
		{"deflate", compress(flate.NewStatelessWriter)},
	} {
		page := newPage("text/css", test[1])
		page.Document.Header.Set("Content-Encoding", test[0])
		page.Document.Header.Set("Content-Length", "7")
		w := show(t, get(), page)
		assert.Equal(t, "url("+web+"im_/https://a.cz/x)", w.Body.String(), test[0])
		assert.Empty(t, w.Header().Get("Content-Encoding")+w.Header().Get("Content-Length"))
	}
}

func TestDecompressionHasALimit(t *testing.T) {
	t.Parallel()
	var bomb bytes.Buffer
	w, megabyte := gzip.NewWriter(&bomb), make([]byte, 1<<20)
	for range 257 {
		_, err := w.Write(megabyte)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	page := newPage("image/bmp", bomb.String())
	page.Document.Header.Set("Content-Encoding", "gzip")
	assert.ErrorContains(t, replay.Write(&httptest.ResponseRecorder{}, get(), page), "256 MiB")
}

func TestAFailureAtOnceLeavesRoomForAnErrorPage(t *testing.T) {
	t.Parallel()
	page, w := newPage("text/html", ""), httptest.NewRecorder()
	page.Document.Body = io.NopCloser(iotest.ErrReader(assert.AnError))
	assert.ErrorIs(t, replay.Write(w, get(), page), assert.AnError)
	assert.Empty(t, w.Header())
}

func TestALateFailureBreaksTheConnection(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := newPage("text/html", strings.Repeat("<p>text", 20_000))
		page.Document.Body = io.NopCloser(
			io.MultiReader(page.Document.Body, iotest.ErrReader(assert.AnError)))
		assert.ErrorIs(t, replay.Write(w, r, page), assert.AnError)
	}))
	defer server.Close()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	require.NoError(t, err)
	response, err := server.Client().Do(r)
	require.NoError(t, err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestStaticServesTheScript(t *testing.T) {
	t.Parallel()
	w := httptest.NewRecorder()
	replay.Static().ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/_wa/static/replay.js", nil))
	assert.Equal(t, http.StatusOK, w.Code)
	assert.Contains(t, w.Header().Get("Content-Type"), "text/javascript")
}
