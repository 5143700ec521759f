package reader_test

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestAnEmbedFromAnotherHostTakesTheLevelOfThePagesThatItWasCapturedFor(t *testing.T) {
	t.Parallel()
	cdn := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "font/woff2"))
		switch r.URL.Path {
		case "/moved.png":
			http.Redirect(w, r, "/target.png", http.StatusFound)
		case "/a.css":
			fmt.Fprint(w, "@font-face { src: url(font) }")
		case "/frame.html":
			fmt.Fprint(w, `<img src="framed.png">`)
		default:
			fmt.Fprint(w, r.URL.Path)
		}
	}))
	site := func(markup string) string {
		address := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, strings.ReplaceAll(markup, "~", cdn))
		}))
		return address
	}
	closed := site(`<img src=~shared.png><img src=~private.png>`)
	open := site(`<link rel=stylesheet href=~a.css><img src=~shared.png><img src=~moved.png>
		<img src=~taken.png><iframe src=~frame.html></iframe>
		<img src=~page.html><embed src=~paper.pdf>`)
	e := apptest.New(t)
	e.Accepted(closed)
	e.Accepted(open)
	e.Harvest(apptest.Definition())
	contract := e.Contract(apptest.Terms(open))
	e.TakeDown(access.Order{URL: cdn + "taken.png"})

	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	client.Header.Set("Referer", at.Replay+"/web/2026/"+open)
	status := func(name string) int {
		return client.Follow(at.Replay + "/web/2099im_/" + cdn + name).Status
	}
	for name, want := range map[string]int{
		"a.css": 200, "font": 200, "shared.png": 200, "moved.png": 200, "taken.png": 451,
		"private.png": 403, "frame.html": 403, "framed.png": 403, "page.html": 403, "paper.pdf": 403,
	} {
		assert.Equal(t, want, status(name), name)
	}

	e.TakeDown(access.Order{URL: closed})
	assert.Equal(t, [2]int{451, 200}, [2]int{status("private.png"), status("shared.png")})
	e.End(contract)
	assert.Equal(t, [2]int{403, 403}, [2]int{status("font"), status("shared.png")})
}

func TestAnEmbedNeverOpensWhatAContractLeavesOutOrItsOwnHostHas(t *testing.T) {
	t.Parallel()
	const page, later = "http://a.example/blog/", "WARC-Date: 2024-05-02T10:00:00Z"
	records := []string{
		warctest.Page(page, ""), warctest.Page("http://b.example/", "", later),
		warctest.Reply("http://cdn.example/lib.js", "text/javascript", "for b", later),
		warctest.Via("http://cdn.example/lib.js", "http://b.example/", "E", later),
		warctest.Reply("http://cdn.example/linked.png", "image/png", ""),
		warctest.Via("http://cdn.example/linked.png", page, "EL"),
	}
	for _, embed := range []string{
		"http://a.example/photo.png", "http://img.a.example/private/a.png", "http://cdn.example/lib.js",
	} {
		records = append(
			records, warctest.Reply(embed, "image/png", "for a"), warctest.Via(embed, page, "LEE"),
		)
	}
	e := apptest.New(t)
	e.Archived(records...)
	terms := apptest.Terms(page)
	terms.Scopes = append(terms.Scopes, contracts.TypedScope{URL: "img.a.example"},
		contracts.TypedScope{URL: "img.a.example/private", Excluded: true})
	e.Contract(terms)

	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	for _, closed := range []string{
		"a.example/photo.png", "img.a.example/private/a.png", "cdn.example/linked.png",
	} {
		assert.Equal(
			t, http.StatusForbidden, client.Get(at.Replay+"/web/2024im_/"+closed).Status, closed,
		)
	}
	assert.Equal(t, "for a", client.Get(at.Replay+"/web/20240502js_/cdn.example/lib.js").Body,
		"the nearest capture is a closed site's")
}
