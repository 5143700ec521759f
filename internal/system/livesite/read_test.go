package livesite

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/system/reach"
)

func read(t *testing.T, site routes) Page {
	t.Helper()
	page, err := newVisitor(t).Read(t.Context(), at(serve(t, site)))
	require.NoError(t, err)
	return page
}

func TestReadFindsTheTitle(t *testing.T) {
	t.Parallel()
	for markup, title := range map[string]string{
		"<TITLE>\n A &amp;\x07 B\u202e\u00a0 c\u030c </TITLE><title>No</title>": "A & B č",

		`<svg><title>Icon</title><svg/></svg><title>Yes</title>`:                      "Yes",
		`<svg><title>Icon</title></svg><meta property=og:title content=Yes>`:          "Yes",
		`<meta property=og:title content=No><meta property=og:site_name content=Yes>`: "Yes",
		`<title> </title><meta name=DC.Title content=Yes>`:                            "Yes",
		`<!--<title>No</title>--><script>"<title>No</title>"</script>`:                "",
		`<title>Yes</head><body>No`:                                                   "Yes",

		"<title>" + strings.Repeat("ž", 400): strings.Repeat("ž", 299) + "…",
	} {
		assert.Equal(t, title, read(t, routes{"/": show(markup)}).Title, markup)
	}
}

func TestReadFindsTheDescription(t *testing.T) {
	t.Parallel()
	for _, markup := range []string{
		`<meta property=og:description content=No><meta name=Description content=" Yes ">`,
		`<meta name=description content=""><meta property=og:description content=Yes>`,
		`<meta name=DC.description content=Yes />`,
	} {
		assert.Equal(t, "Yes", read(t, routes{"/": show(markup)}).Description, markup)
	}
}

func TestReadFindsTheShortestLanguageCode(t *testing.T) {
	t.Parallel()
	for markup, code := range map[string]string{
		`<html lang=cs-CZ xml:lang=en>`: "cs",
		`<html lang=CZ>`:                "cs",
		`<html xml:lang=sk>`:            "sk",
		`<html lang=hsb>`:               "hsb",
		`<html lang=iw>`:                "he",
		`<meta http-equiv=Content-Language content="de, en">`: "de",
		`<meta name=DC.language content=cze>`:                 "cs",
		`<meta name=DC.language content=ces>`:                 "cs",
		`<html lang=und><meta name=og:locale content=pl_PL>`:  "pl",
		`<html lang="{{lang}}"><p lang=en>`:                   "",
		`<html lang=xx>`:                                      "",
	} {
		assert.Equal(t, code, read(t, routes{"/": show(markup)}).Language, markup)
	}
	assert.Equal(t, "hu", read(t, routes{"/": show("<p>", "Content-Language", "hu")}).Language)
}

func TestReadKnowsCharsets(t *testing.T) {
	t.Parallel()
	const latin2 = "text/html; charset=iso-8859-2"
	for name, page := range map[string]http.HandlerFunc{
		"header":   show("<title>\xb9\xbb</title>", "Content-Type", latin2),
		"meta":     show("<meta charset=windows-1250><title>\x9a\x9d</title>"),
		"mark":     show("\ufeff<title>šť</title>", "Content-Type", latin2),
		"no type":  show("<title>šť</title>", "Content-Type", ""),
		"cut even": show("<title>šť</title>" + strings.Repeat("ž", maxPageBytes)),
		"cut odd":  show("<title>šť</title> " + strings.Repeat("ž", maxPageBytes)),
	} {
		assert.Equal(t, "šť", read(t, routes{"/": page}).Title, name)
	}
}

func TestReadFollowsRedirectsAndAPromptRefresh(t *testing.T) {
	t.Parallel()
	page := read(t, routes{
		"/":  redirect(302, "/a"),
		"/a": show(`<base href=/cs/><title>Wait</title><meta http-equiv=Refresh content="0;URL='č'">`),
		"/cs/č": show(`<title>Yes</title><meta http-equiv=refresh content="300;url=/late">
			<noscript><meta http-equiv=refresh content="0;url=/no-script"></noscript>`),
	})
	assert.Equal(t, "Yes", page.Title)
}

func TestReadStopsAtItsLimitAfterDecompression(t *testing.T) {
	t.Parallel()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte("<html lang=cs>" + strings.Repeat(" ", maxPageBytes) + "<title>Far"))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	page := read(t, routes{"/": show(packed.String(), "Content-Encoding", "gzip")})
	assert.Equal(t, Page{Language: "cs"}, page)
}

func TestWhatIsNotHTMLIsAnEmptyPage(t *testing.T) {
	t.Parallel()
	svg := show("<title>No</title>", "Content-Type", "image/svg+xml", "Content-Language", "cs")
	assert.Zero(t, read(t, routes{"/": svg}))
}

func TestReadFailsOnAnErrorStatusAndOutOfReach(t *testing.T) {
	t.Parallel()
	site := serve(t, routes{
		"/":     reply(404, "<title>Not Found</title>"),
		"/away": redirect(302, "http://"+forbidden(t)),
	})
	_, err := newVisitor(t).Read(t.Context(), at(site))
	assert.ErrorContains(t, err, "HTTP status 404")
	_, err = newVisitor(t).Read(t.Context(), at(site+"/away"))
	assert.ErrorIs(t, err, reach.ErrRefused)
}

func FuzzReadHead(f *testing.F) {
	f.Add([]byte(`<html lang=cz><title>A&#7;</title><meta name=description content="b&#10;c">`))
	f.Add([]byte("<meta charset=utf-8><svg><title/></svg><title>\xff"))
	f.Add([]byte(`<base href=//a><meta http-equiv=refresh content="0;url=b">`))
	u := at("http://127.0.0.1/")
	f.Fuzz(func(t *testing.T, body []byte) {
		head := readHead(links.Markup(links.Document{URL: u, Body: body}))
		page := head.page(nil)
		for most, text := range map[int]string{maxTitle: page.Title, maxDescription: page.Description} {
			assert.True(t, utf8.ValidString(text))
			assert.False(t, strings.ContainsFunc(text, unicode.IsControl))
			assert.LessOrEqual(t, utf8.RuneCountInString(text), most)
		}
		assert.Regexp(t, `^([a-z]{2,3})?$`, page.Language)
		assert.NotEqual(t, u, head.refreshTarget(u))
	})
}
