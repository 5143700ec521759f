package replay_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/replay"
)

var ourScript = regexp.MustCompile(`<script src="/_wa/static/replay\.js[^>]*></script>`)

// shorten writes our script as [S], the prefix as ~ and the page's origin as @.
func shorten(body string) string {
	body = ourScript.ReplaceAllString(body, "[S]")
	return strings.NewReplacer(web, "~", "/https://a.cz/", "@").Replace(body)
}

func rewritten(t require.TestingT, contentType, body string) string {
	shown := show(t, get(), newPage(contentType, body)).Body.String()
	return shorten(ourScript.ReplaceAllString(shown, ""))
}

func TestAddressesInHTMLLeadIntoTheArchive(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{`<A  HREF = x#y CLASS=z>`, `<A  HREF = "~@dir/x#y" CLASS=z>`},
		{`<a href='../../it&apos;s'>`, `<a href='~@it&#39;s'>`},
		{`<a href="?a&amp;b&copy=1&region">`, `<a href="~@dir/page?a&amp;b&amp;copy=1&amp;region">`},
		{"<a href=\"\xe8aj&eacute;?\x9e\">", "<a href=\"~@dir/\xe8aj&#233;?\x9e\">"},
		{`<img src=//b.cz/i.png />`, `<img src="~im_/https://b.cz/i.png" />`},
		{`<img srcset="/a,b 1x,/c, data:,d 2x">`, `<img srcset="~im_@a,b 1x,~im_@c, data:,d 2x">`},
		{`<script src="/s" integrity="x"></script>`, `<script src="~js_@s" ></script>`},
		{`<link href="/s" rel="Stylesheet">`, `<link href="~cs_@s" rel="Stylesheet">`},
		{`<iframe src="HTTP://b.cz"></iframe>`, `<iframe src="~if_/http://b.cz/"></iframe>`},
		{`<form action="/f"><td background="/b">`, `<form action="~@f"><td background="~im_@b">`},
		{`<base href="/b/"><a href="x">`, `<base href="~@b/"><a href="~@b/x">`},
		{
			`<meta content="0; URL='/n'" http-equiv=Refresh>`,
			`<meta content="0; URL=~@n" http-equiv=Refresh>`,
		},
		{`<meta http-equiv="Content-Security-Policy" content="x">`, `<meta  content="x">`},
		{`<p style='a:url(&quot;/i&quot;)'>`, `<p style='a:url("~im_@i")'>`},
		{"<style>/*\xe8*/a{b:url(/\xe8)}</style>", "<style>/*\xe8*/a{b:url(~im_@\xe8)}</style>"},
		{`<noscript><img src="/i"></noscript>`, `<noscript><img src="~im_@i"></noscript>`},
		{`<svg><title/><use xlink:href="/s#i"/>`, `<svg><title/><use xlink:href="~im_@s#i"/>`},
	} {
		assert.Equal(t, test[1], rewritten(t, "text/html", test[0]))
	}
}

func TestEverythingElseInHTMLStaysAsItWas(t *testing.T) {
	t.Parallel()
	for _, page := range []string{
		"<!DOCTYPE html>\r\n<P TITLE='\xe8 &amp'  hidden>\x9elu\x9d &nbsp\x00 < 1 </P >",
		`<a href="#top"><a href=""><a href><a href="mailto:a@a.cz"><img src="data:,x">`,
		`<!-- <a href="/x"> --><textarea><a href="/x"></textarea><script>"<a href='/x'>"</script>`,
		`<my-map src="roads"><a href="/cut`,
		"<p>" + strings.Repeat("x", 17<<20) + "<p>end",
	} {
		unchanged := page == rewritten(t, "text/html", page)
		assert.True(t, unchanged, "%.60q", page)
	}
}

func TestTheScriptComesFirstAndTheBannerStartsTheBody(t *testing.T) {
	t.Parallel()
	for _, want := range []string{
		"<!DOCTYPE html><html><head><meta charset=x>[S]<script>a</script></head><body a=b>[B]x",
		"\xef\xbb\xbf\n<title>t</title>\n[S][B]text<p>",
		"<head>[S]<noscript><img>x</noscript><template><p></template></head>[B]<h1>",
		"<title>t</title>[B]",
	} {
		page := newPage("text/html", strings.NewReplacer("[S]", "", "[B]", "").Replace(want))
		page.Banner = []byte("[B]")
		assert.Equal(t, want, shorten(show(t, get(), page).Body.String()))
	}
}

func TestAFramesetGetsItsBannerAsText(t *testing.T) {
	t.Parallel()
	const frames = "<frameset><frame><noframes><body></noframes></frameset>"
	page := newPage("text/html", frames)
	page.Banner = []byte("[B]")
	assert.Equal(t, `[S]<script type="text/waadmin-bar">[B]</script>`+frames,
		shorten(show(t, get(), page).Body.String()))
}

func TestFramesAndEmbedsGetNoBanner(t *testing.T) {
	t.Parallel()
	const links = `<a href="/x"><a href="/y" target="_top">`
	for _, test := range []struct {
		modifier          replay.Modifier
		destination, want string
	}{
		{replay.Frame, "", `[S]<a href="~if_@x"><a href="~@y" target="_top">`},
		{replay.Plain, "iframe", `[S]<a href="~@x"><a href="~@y" target="_top">`},
		{replay.Script, "", links},
	} {
		page, r := newPage("text/html", links), get()
		page.Modifier, page.Banner = test.modifier, []byte("[B]")
		r.Header.Set("Sec-Fetch-Dest", test.destination)
		assert.Equal(t, test.want, shorten(show(t, r, page).Body.String()))
	}
}

func TestAPageWithoutATypeIsRecognisedButGetsNoCharset(t *testing.T) {
	t.Parallel()
	w := show(t, get(), newPage("", `<html><a href="/x">`))
	assert.Equal(t, "text/html", w.Header().Get("Content-Type"))
	assert.Contains(t, shorten(w.Body.String()), "~@x")
}

func TestUTF16IsConverted(t *testing.T) {
	t.Parallel()
	page := "\xff\xfe" + strings.Join(strings.Split("<a href=/x>", ""), "\x00") + "\x00\x0d\x01"
	assert.Equal(t, "\ufeff<a href=\"~@x\">č", rewritten(t, "text/html", page))
}

func FuzzAPageWithoutLinksKeepsEveryByte(f *testing.F) {
	f.Add("<p a='b' c=d e>\xe8</p><!-- x")
	f.Add(`<a href="&#x2f;x" style="b:url('\41 ')"><base href=//b><img srcset="a, b 2x">`)
	mayChange := regexp.MustCompile(
		`(?i)href|src|action|cite|data|desc|poster|background|equiv|integrity|url|import|image-set|` +
			`ping|location|from|postMessage|EXTM3U`)
	f.Fuzz(func(t *testing.T, page string) {
		page = " " + page // Not a byte order mark.
		for _, contentType := range []string{"text/html", "text/css"} {
			shown := show(t, get(), newPage(contentType, page)).Body.String()
			if !mayChange.MatchString(page) {
				require.Equal(t, page, ourScript.ReplaceAllString(shown, ""))
			}
		}
	})
}
