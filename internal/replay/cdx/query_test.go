package cdx_test

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/replay/cdx"
	"github.com/waadmin/waadmin/internal/weburl"
)

func FuzzAnyQueryIsAnsweredOrRefused(f *testing.F) {
	f.Add("url=*.a.cz&from=2024&closest=20&filter=!~url:h&fl=url,x&resumeKey=MSAyIDMgYQ&output=json")
	line := cdx.Open(
		archive.Capture{URL: weburl.MustParse("http://a.cz/"), Key: "cz,a)/"}, "a\xff.warc",
	)
	f.Fuzz(func(t *testing.T, query string) {
		values, _ := url.ParseQuery(query)
		q, err := cdx.Parse(values)
		if err != nil {
			return
		}
		var reply strings.Builder
		require.NoError(t, q.Write(&reply, "", func(
			_ archive.Query, visit func(cdx.Line) error,
		) (archive.Bookmark, error) {
			_ = visit(line) // It can only have had enough.
			return archive.Bookmark{}, nil
		}))
		if first, _, _ := strings.Cut(reply.String(), "\n"); q.MediaType() == "application/x-ndjson" {
			require.True(t, first == "" || json.Valid([]byte(first)), first)
		}
	})
}
