package links_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/format/links"
)

// printable is what may go into a request line, a log line and a WARC header.
var printable = regexp.MustCompile(`^https?://[!-~]+$`)

func checkLinks(t *testing.T, doc links.Document) {
	t.Helper()
	doc.WithText = true
	for _, link := range links.Find(doc) {
		assert.Regexp(t, printable, link.URL.String())
		assert.LessOrEqual(t, len(link.Text), links.MaxText)
	}
}

func fuzzFormat(f *testing.F, contentType string, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) { checkLinks(t, document(contentType, body)) })
}

func FuzzFind(f *testing.F) {
	f.Add("text/html", `<base href=//b/><a href="?č"><img srcset="a 1x,b" style="x:url(\61)">`)
	f.Add("text/css", `@import "a"; p{x:image-set("b" 1x)}`)
	f.Fuzz(func(t *testing.T, contentType, body string) {
		checkLinks(t, document(contentType, body))
	})
}

func FuzzScript(f *testing.F) {
	fuzzFormat(f, "text/javascript", "import('./\\u{61}');/[/]/;`${a}`+'<a href=b.htm>'")
}

func FuzzManifest(f *testing.F) { fuzzFormat(f, "application/manifest+json", `{"src":"a"}`) }
func FuzzXML(f *testing.F)      { fuzzFormat(f, "text/xml", svg, rss, atom, sitemap) }
func FuzzDASH(f *testing.F)     { fuzzFormat(f, "application/dash+xml", mpd) }
func FuzzList(f *testing.F)     { fuzzFormat(f, "text/plain", hls, pls, folder) }
func FuzzGzip(f *testing.F)     { fuzzFormat(f, "application/gzip", gzipped(f, sitemap)) }

func FuzzHeader(f *testing.F) {
	f.Add(`<a>; rel="icon", 0;url=b`)
	f.Fuzz(func(t *testing.T, value string) {
		doc := document("image/png", "")
		doc.Header = http.Header{"Link": {value}, "Refresh": {value}, "Content-Location": {value}}
		checkLinks(t, doc)
	})
}
