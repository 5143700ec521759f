package scrub_test

import (
	"bytes"
	"io"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

const session = "K7Q2M9X4/B8N1+V5C3"

func secrets() *scrub.Secrets {
	return scrub.Of(crawl.State{
		Cookies: []crawl.Cookie{
			{Name: "id", Value: session, HTTPOnly: true}, {Name: "lang", Value: "english"},
		},
		Storage: map[string]crawl.Storage{"https://a.cz": {Local: map[string]string{
			"user": `{"name":"Reader","jwt":"eyJhbGciOiJIUzI1NiJ9.e30"}`,
		}}},
	})
}

func copied(t require.TestingT, s *scrub.Secrets, records ...string) (string, error) {
	var packed bytes.Buffer
	file := strings.NewReader(strings.Join(records, ""))
	err := s.Copy(&packed, file, new(warc.Encoder), os.TempDir())
	if err != nil || packed.Len() == 0 {
		return "", err
	}
	zip, err := gzip.NewReader(&packed)
	require.NoError(t, err)
	plain, err := io.ReadAll(zip)
	return string(plain), err
}

func TestTokensGoFromAddressesHeadsAndPackedBodiesAndWordsStay(t *testing.T) {
	t.Parallel()
	body := warctest.Gzip(
		`english Reader "K7Q2M9X4\/B8N1+V5C3" eyJhbGciOiJIUzI1NiJ9.e30 fresh-9f8e7d6c5b4a3210`)
	text, err := copied(t, secrets(),
		warctest.Record("request", "https://a.cz/?s="+url.QueryEscape(session),
			warctest.HTTP("GET / HTTP/1.1", "", "Cookie: id="+session, "Authorization: Bearer abcdefgh")),
		warctest.Record("response", "https://a.cz/", warctest.HTTP("HTTP/1.1 200 OK", body,
			"Content-Encoding: gzip", "Set-Cookie: session=fresh-9f8e7d6c5b4a3210")))
	require.NoError(t, err)
	for _, gone := range []string{"K7Q2M9X4", "abcdefgh", "eyJhbG", "9f8e7d6c", "Cookie", "gzip"} {
		assert.NotContains(t, text, gone)
	}
	assert.Contains(t, text, `english Reader "xxx`)
	assert.Equal(t, 2, strings.Count(text, warc.ProfiledField))
}

func FuzzCopyLeavesNoSecretAndOnlySoundRecords(f *testing.F) {
	f.Add("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked", "3\r\nabc\r\n0\r\n\r\n")
	f.Add("HTTP/1.1 302 Found\r\nLocation: /"+session, session)
	f.Fuzz(func(t *testing.T, head, body string) {
		text, err := copied(t, secrets(),
			warctest.Record("response", "https://a.cz/", head+"\r\n\r\n"+body))
		if err == nil {
			assert.NotContains(t, text, session)
			_, err = copied(t, secrets(), text)
			assert.NoError(t, err)
		}
	})
}

func TestJSONGivesAwayItsTokensButNotItsPagesOrWords(t *testing.T) {
	t.Parallel()
	const kept = `"nextPageToken":"CAUQAA9f8e7d6c5b4a32","token":"knihovnami"`
	text, err := copied(t, secrets(), warctest.Record("response", "https://a.cz/",
		warctest.HTTP("HTTP/1.1 200 OK", `{"accessToken": "q9w8e7r6\/t5y4u3i2",`+kept+`}`)))
	require.NoError(t, err)
	assert.NotContains(t, text, "q9w8e7r6")
	assert.Contains(t, text, kept)
}

func TestABodyThatUnpacksBeyondWhatIsSearchedIsMarkedAsCutOff(t *testing.T) {
	t.Parallel()
	const searched = 64 << 20
	// A gzip file may have many members, which spares the test packing all of it.
	body := warctest.Gzip(session) + strings.Repeat(warctest.Gzip(strings.Repeat(" ", 1<<20)), 64)
	text, err := copied(t, secrets(), warctest.Record("response", "https://a.cz/",
		warctest.HTTP("HTTP/1.1 200 OK", body, "Content-Encoding: gzip")))
	require.NoError(t, err)
	require.Greater(t, len(text), searched)
	assert.Contains(t, text[:1000], "WARC-Truncated: length")
	assert.NotContains(t, text[:1000], session)
}
