package api_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestASeedListLeavesOutWhatMayNotBeCrawled(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	c := as(accounts.Operator)
	for _, site := range []string{"https://a.cz/", "https://b.cz/", "https://shy.cz/"} {
		e.Accepted(site)
	}
	e.Nominated("https://unrated.cz/")
	e.Contract(apptest.Terms("b.cz"))
	harvest := c.add("/harvests", fields{"name": "All", "kind": "selective", "source": "all"})
	c.must("PATCH", "/settings/never-crawled", fields{"opt_outs": "shy.cz"}, "*")

	list := c.get(harvest + "/seeds")
	assert.Equal(t, "https://a.cz/\nhttps://b.cz/\n", list.Body)
	assert.Equal(t, "text/plain; charset=utf-8", list.Header.Get("Content-Type"))
	c.must("PATCH", "/presets/"+c.get(harvest).text("preset"), fields{"only_contracted": true}, "*")
	assert.Equal(t, "https://b.cz/\n", c.get(harvest+"/seeds").Body)
}

func TestWASAPIListsFilesByPagesAndWithholdsThoseWithABlockedCapture(t *testing.T) {
	t.Parallel()
	e, as := start(t)
	open, closed := warctest.Page("http://a.cz/", "Open"), warctest.Page("http://b.cz/", "Closed")
	take := func(name, content string, o ingest.Options) {
		_, err := e.Ingests.Take(t.Context(), e.Admin, apptest.WriteFile(t, name, content), o)
		require.NoError(t, err)
		e.Clock.Advance(24 * time.Hour)
	}
	take("in place.warc", open, ingest.Options{InPlace: true})
	take("plain.warc", closed, ingest.Options{})
	// One stream for all records: the index knows only its readable copy.
	take("solid.warc.gz", warctest.Gzip(open+closed), ingest.Options{})
	e.TakeDown(access.Order{URL: "b.cz", Reason: "Ordered", AskedBy: "A court"})

	c := as(accounts.Operator)
	first := c.get("/wasapi/v1/webdata?page_size=2")
	assert.Equal(t, "3", first.text("count"))
	last := c.get(strings.TrimPrefix(first.text("next"), c.at.Staff))
	assert.Equal(t, []string{"solid.warc.gz"}, last.each("files", "filename"))
	assert.Nil(t, last.at("next"))
	for query, want := range map[string]string{
		"filename=p*.war?": "plain.warc", "page_size=1&page=2": "plain.warc",
		"crawl-time-after=2026-06-17":                  "solid.warc.gz",
		"crawl-time-before=2026-06-16+01:00:00%2B0200": "in place.warc",
	} {
		assert.Equal(t, []string{want}, c.get("/wasapi/v1/webdata?"+query).each("files", "filename"),
			query)
	}

	assert.Equal(t, open, c.Get(first.text("files.0.locations.0")).Body)
	assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256([]byte(open))),
		first.at("files.0.checksums.sha256"))
	assert.Equal(t, "in place.warc", e.Entries(archive.Object())[0].Changes[0].To)
	for _, name := range []string{"plain.warc", "solid.warc.gz"} {
		assert.Equal(t, http.StatusUnavailableForLegalReasons,
			c.try("GET", "/wasapi/v1/download/"+name, nil).Status, name)
	}
	c.Header.Set("Range", "bytes=0-3")
	assert.Equal(t, "WARC", c.Get(first.text("files.0.locations.0")).Body)
}
