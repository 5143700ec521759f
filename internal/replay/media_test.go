package replay_test

import (
	"maps"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/replay"
)

func TestPlaylistsLeadIntoTheArchive(t *testing.T) {
	t.Parallel()
	for _, test := range [][3]string{
		{
			"text/plain", "#EXTM3U\r\n#EXT-X-KEY:METHOD=AES-128,URI=\"/k\"\r\n\r\n1.ts\r\n//b.cz/2.ts",
			"#EXTM3U\r\n#EXT-X-KEY:METHOD=AES-128,URI=\"~oe_@k\"\r\n\r\n" +
				"~oe_@dir/1.ts\r\n~oe_/https://b.cz/2.ts",
		},
		{
			"application/dash+xml",
			`<MPD xmlns="http://x/"><BaseURL>https://b.cz/</BaseURL><S media="/$N$" initialization="i"/>`,
			`<MPD xmlns="http://x/"><BaseURL>~oe_/https://b.cz/</BaseURL>` +
				`<S media="~oe_@$N$" initialization="i"/>`,
		},
	} {
		assert.Equal(t, test[2], rewritten(t, test[0], test[1]))
	}
}

func TestARangeIsServedWhetherOrNotTheSizeIsKnown(t *testing.T) {
	t.Parallel()
	const film = "0123456789"
	for _, header := range []http.Header{
		{"Content-Length": {"10"}}, {}, {"Content-Encoding": {"gzip"}},
	} {
		open := func() (*archive.Document, error) {
			page := newPage("video/mp4", film)
			if header.Get("Content-Encoding") != "" {
				page = newPage("video/mp4", warctest.Gzip(film))
			}
			maps.Copy(page.Document.Header, header)
			return page.Document, nil
		}
		for asked, want := range map[string][3]any{
			"bytes=2-4":     {206, "bytes 2-4/10", "234"},
			"bytes=7-":      {206, "bytes 7-9/10", "789"},
			"bytes=-1":      {206, "bytes 9-9/10", "9"},
			"bytes=5-6,0-1": {200, "", film},
			"bytes=10-":     {416, "bytes */10", "invalid range: failed to overlap\n"},
		} {
			page, r := newPage("", ""), get()
			page.Document, _ = open()
			page.Reopen = open
			r.Header.Set("Range", asked)
			w := show(t, r, page)
			assert.Equal(t, want, [3]any{w.Code, w.Header().Get("Content-Range"), w.Body.String()})
		}
	}
}

func TestBehindTheProxyNoAddressChanges(t *testing.T) {
	t.Parallel()
	const html = `<a href="/x" onclick="a.location"><script>a.location</script><style>url(/i)</style>`
	page := newPage("text/html", html)
	page.Proxied = true
	assert.Equal(t, "[S]"+html, shorten(show(t, get(), page).Body.String()))
}

func TestAPartialTimestampHasAFirstSecond(t *testing.T) {
	t.Parallel()
	for digits, want := range map[string]string{
		"2024": "20240101000000", "20241": "20241001000000", "2024020": "20240201000000",
	} {
		at, err := replay.StartOfTimestamp(digits)
		require.NoError(t, err)
		assert.Equal(t, want, replay.Timestamp(at))
	}
}

func TestAPartialReplyThatHoldsAllCanBeSoughtIn(t *testing.T) {
	t.Parallel()
	page, r := newPage("video/mp4", "0123"), get()
	page.Document.Status = http.StatusPartialContent
	page.Document.Header.Set("Content-Range", "bytes 0-3/4")
	page.Document.Header.Set("Content-Length", "4")
	r.Header.Set("Range", "bytes=2-")
	assert.Equal(t, "23", show(t, r, page).Body.String())
}
