package links_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

const folder = "http://a.localhost/d/"

// find lists the links, an anchor marked with ">", a refresh with "=" and a guess with "~".
func find(contentType, body string) string { return list(document(contentType, body)) }

func list(doc links.Document) string {
	marks := map[links.Kind]string{links.Anchor: ">", links.Refresh: "=", links.Guess: "~"}
	var found []string
	for _, link := range links.Find(doc) {
		found = append(found, marks[link.Kind]+strings.TrimPrefix(link.URL.String(), folder))
	}
	return strings.Join(found, " ")
}

func document(contentType, body string) links.Document {
	page := weburl.MustParse(folder + "page")
	return links.Document{URL: page, ContentType: contentType, Body: []byte(body)}
}

func TestLinksAreFoundInHTML(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`<A HREF=" a#x "><a href=./a><area href='b?x=1&amp;y&copy=2'>`: ">a >b?x=1&y&copy=2",
		`<a href=#top><a href=mailto:a@b><img src="data:,x"><a>`:       "",
		`<frame src=a><iframe src=b></iframe><script src=c></script>`:  "a b c",
		`<img src=a srcset="b 1x, c,d 2x,e, f"><source srcset=g>`:      "a b c,d e f g",
		`<video src=a poster=b><track src=c><audio src=d>`:             "a b c d",
		`<object data=a><param name=Movie value=b><embed src=c>`:       "a b c",
		`<link rel="Shortcut Icon" href=a><link href=b rel=preload>`:   "a b",
		`<link rel=next href=a><link rel=preconnect href=b>`:           ">a",
		`<meta http-equiv=Refresh content="0; URL='a'">`:               "=a",
		`<meta http-equiv=refresh content=30><meta content="0;url=a">`: "",
		`<img src=a><base href=x/><base href=y/><img src=b>`:           "x/a x/b",
		`<body background=a style="background:url(&quot;b&quot;)">`:    "a b",
		`<style>@import "a";</style>url(b)`:                            "a",
		`<svg><use xlink:href=a#i /><title/><image href=b /></svg>`:    "a b",
		`<noscript><img src=a></noscript><noframes><a href=b>`:         "a >b",
		`<!-- <a href=a> --><script>"<a href=b>"</script>`:             "",
	} {
		assert.Equal(t, want, find("text/html", body), body)
	}
}

func TestLinksAreFoundInCSS(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`@import "a"; @IMPORT /**/ url(b) print; p{content:"c"}`:       "a b",
		`p{background:URL( 'a' ),url(b\)c),url("\64 e")}`:              "a b)c de",
		`p{background:-webkit-image-set("a" type("b"), url(c), "d")}`:  "a c d",
		`/* url(a) */ @namespace svg url(b); p{content:"url(c)"}`:      "",
		`@font-face{src:url(a?#iefix) format("eot")} p{fill:url(#id)}`: "a?",
	} {
		assert.Equal(t, want, find("text/css", body), body)
	}
}

func TestAPathIsUTF8AndAQueryIsInThePagesCharset(t *testing.T) {
	t.Parallel()
	const link, want = "<a href=\xe8?q=\xe8>", ">%C4%8D?q=%E8"
	late := strings.Repeat(" ", 2000) + `<meta content="text/html; charset=iso-8859-2">`
	assert.Equal(t, want, find("text/html; charset=windows-1250", "<meta charset=utf-8>"+link))
	assert.Equal(t, want, find("text/html", late+link))
	assert.Equal(t, ">?q=%26%238594%3B",
		strings.Replace(find("text/html;charset=latin2", "<a href=?q=&rarr;>"), "page", "", 1))
	assert.Equal(t, ">%C4%8D?%C4%8D", find("text/html", "<a href=č?č>"))
	assert.Equal(t, "%C4%8D", find("text/css", "@charset \"latin2\"; p{background:url(\xe8)}"))

	utf16 := "\xff\xfe" + strings.Join(strings.Split("<a href=a>", ""), "\x00") + "\x00"
	assert.Equal(t, ">a", find("text/html; charset=utf-8", utf16))
}

func TestTheTypeDecidesWhatIsSearched(t *testing.T) {
	t.Parallel()
	assert.Equal(t, ">a", find("", "<html><a href=a>"))
	assert.Equal(t, ">a", find("TEXT/HTML, text/html", "<a href=a>"))
	assert.Equal(t, "a", find("image/svg+xml", "<svg><script/><image href='a'/></svg>"))
	assert.Empty(t, find("text/plain", "<a href=a>"))
}

func TestAHeadersBytesAreKept(t *testing.T) {
	t.Parallel()
	u, err := links.Header(weburl.MustParse(folder), "\xe8 x")
	require.NoError(t, err)
	assert.Equal(t, folder+"%E8%20x", u.String())
}

func TestLinksAreFoundInHeaders(t *testing.T) {
	t.Parallel()
	doc := document("text/html", "<base href=/x/>")
	doc.Header = http.Header{
		"Link": {
			`<a,b>; title="x, <y>"; rel="preload", <c>;rel=next`, "<//z.cz>; rel=preconnect",
		},
		"Refresh": {"5; url=\xe8"}, "Content-Location": {"page.cs"},
	}
	assert.Equal(t, "a,b >c =%E8 >page.cs", list(doc))
}

func TestALinksTextIsGivenOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	doc := document("text/html", `<a href=a title=T>Vol<b>by</b> &amp;
		<img alt="A" title=B></a> no <a href=b>one<a href=./a>again</a><area href=c alt=C>`)
	assert.Empty(t, links.Find(doc)[0].Text)
	doc.WithText = true
	var texts []string
	for _, link := range links.Find(doc) {
		texts = append(texts, link.Text)
	}
	assert.Equal(t, []string{"T Volby & A B again", "one", "C"}, texts)
}

func TestLinksShareNoMemoryWithTheBody(t *testing.T) {
	t.Parallel()
	doc := document("text/html", `<base href=http://b.cz/><a href=/a>text</a><a href=http://c.cz/>`)
	doc.WithText = true
	found := links.Find(doc)
	clear(doc.Body)
	assert.Equal(t, []links.Link{
		{URL: weburl.MustParse("http://b.cz/a"), Text: "text"}, {URL: weburl.MustParse("http://c.cz/")},
	}, found)
}
