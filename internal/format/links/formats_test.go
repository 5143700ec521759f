package links_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/waadmin/waadmin/internal/format/links"
)

const (
	svg = `<?xml version="1.0"?><?xml-stylesheet href="a"?><svg><style><![CDATA[@import "b";]]>
		</style><a xlink:href="c"><rect fill="url(d#p)"/></a><script>x("e.png")</script></svg>`
	rss = `<rss><channel><link>a?x&amp;y</link><image><url>b</url></image><item>broken & <
		<enclosure url="c"/><guid isPermaLink="false">http://z.cz/1</guid>
		<description>&lt;img src="d"&gt;<![CDATA[<a href="e">]]></description></item></channel></rss>`
	atom = `<feed><link rel="hub" href="h"/><entry xml:base="x/"><link href="a"/>
		<link rel="enclosure" href="b"/></entry><entry><content src="c"/></entry></feed>`
	sitemap = `<?xml version="1.0"?><urlset><url><loc> č </loc>
		<image:image><image:loc>b</image:loc></image:image></url></urlset>`
	hls = "#EXTM3U\r\n#EXT-X-KEY:METHOD=AES-128,URI=\"a\"\r\n#EXTINF:4,x\r\nb.ts\r\n"
	pls = "[playlist]\nFile1=a\nTitle1=b"
	mpd = `<MPD mediaPresentationDuration="PT5S"><BaseURL>x/</BaseURL><Period><AdaptationSet>
		<SegmentTemplate media="$RepresentationID$-$Number%02d$" initialization="i$Bandwidth$"
		duration="20" timescale="10"/><Representation id="v" bandwidth="9"/></AdaptationSet>
		<AdaptationSet><Representation><SegmentTemplate media="t$Time$"><SegmentTimeline>
		<S t="5" d="2" r="1"/><S d="3"/></SegmentTimeline></SegmentTemplate></Representation>
		<Representation><BaseURL>whole</BaseURL></Representation>
		<Representation><SegmentList><SegmentURL media="s"/></SegmentList></Representation>
		</AdaptationSet></Period></MPD>`
)

var formats = []struct{ contentType, body, want string }{
	{"image/svg+xml", svg, "a b >c d ~e.png"},
	{"application/rss+xml", rss, ">a?x&y b c d >e"},
	{"text/html", rss, ">a?x&y b c d >e"},
	{"application/atom+xml", atom, ">x/a x/b c"},
	{"text/xml", sitemap, ">%C4%8D b"},
	{"application/xml", "<sitemapindex><sitemap><loc>a</loc></sitemap></sitemapindex>", ">a"},
	{"text/plain", folder + "a\nno\n" + folder + "b", ">a >b"},
	{"application/vnd.apple.mpegurl", hls, "a b.ts"},
	{"application/octet-stream", hls, "a b.ts"},
	{"audio/x-mpegurl", folder + "a\nb", "a b"},
	{"audio/x-scpls", pls, "a"},
	{"application/dash+xml", mpd, "x/i9 x/v-01 x/v-02 x/v-03 x/t5 x/t7 x/t9 x/whole x/s"},
	{"text/javascript", "import './a'", "a"},
	{"text/css", "@import 'a';", "a"},
}

func TestLinksAreFoundInEachFormatInUTF8AndUTF16(t *testing.T) {
	t.Parallel()
	for _, f := range formats {
		assert.True(t, links.Searchable(f.contentType), f.contentType)
		assert.Equal(t, f.want, find(f.contentType, f.body), f.contentType)
		for _, order := range []unicode.Endianness{unicode.BigEndian, unicode.LittleEndian} {
			for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
				body, err := unicode.UTF16(order, mark).NewEncoder().String(f.body)
				require.NoError(t, err)
				assert.Equal(t, f.want, find(f.contentType, body), f.contentType)
			}
		}
	}
	assert.False(t, links.Searchable("image/png"))
	assert.False(t, links.Searchable("application/pdf"))
}

func gzipped(t testing.TB, text string) string {
	t.Helper()
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	require.NoError(t, err)
	_, err = w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.String()
}

func TestAGzippedSitemapIsExpandedOnceAndWithinABound(t *testing.T) {
	t.Parallel()
	assert.Equal(t, ">%C4%8D b", find("application/x-gzip", gzipped(t, sitemap)))
	assert.Equal(t, ">a", find("application/octet-stream", gzipped(t, folder+"a")))
	assert.Empty(t, find("application/gzip", gzipped(t, gzipped(t, sitemap))))
	bomb := "<urlset><loc>a</loc>" + strings.Repeat(" ", 51<<20) + "<loc>b</loc>"
	assert.Equal(t, ">a", find("application/gzip", gzipped(t, bomb)))
}

func TestXMLEntitiesAreNotExpanded(t *testing.T) {
	t.Parallel()
	const body = `<!DOCTYPE urlset [<!ENTITY e "secret">]><urlset><loc>&e;</loc></urlset>`
	assert.Equal(t, ">&e;", find("text/xml", body))
}

func TestAnEndlessDASHTemplateIsCutOff(t *testing.T) {
	t.Parallel()
	const body = `<MPD><Representation><SegmentTemplate media="$Number$">
		<S d="1" r="9223372036854775807"/></SegmentTemplate></Representation></MPD>`
	assert.Len(t, links.Find(document("application/dash+xml", body)), 19_999)
}
