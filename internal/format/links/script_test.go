package links_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/weburl"
)

func TestWhatAScriptSurelyLoadsIsAnEmbed(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`import "./a"; import {x} from './b'; export * from"./c"; import r from "react"`: "a b c",
		"import(`./a`); import(`./${x}.js`); import('./b/' + x)":                         "a",
		`new Worker("a"); importScripts("b", "c"); f("d")`:                               "a b c",
		`new URL("a", import.meta.url); new URL("b", other)`:                             "a",
		`navigator.serviceWorker.register("a")`:                                          "a",
		"// import './a'\n/* import './b' */ x = /['\"/]/; y = z / 2; import './\\x63'":  "c",
		"x = 'broken\nimport './a'":                                                      "a",
	} {
		assert.Equal(t, want, find("text/javascript", body), body)
	}
}

func TestAWorkerAndAGuessAreResolvedAgainstThePage(t *testing.T) {
	t.Parallel()
	doc := document("application/x-javascript", `import "./a"; new Worker("b"); x = "c.png"`)
	doc.Page = weburl.MustParse(folder + "p/")
	assert.Equal(t, "a p/b ~p/c.png", list(doc))
}

func TestStringsThatLookLikeAddressesAreGuessed(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"logo.png", "img/č.JPG", "../a.php?x=1", "/api/items", "https://a.cz", "//a.cz/x",
		"jquery.min.js", `http:\/\/a.cz\/x`, "<img src='a.gif'>", "a%20b.pdf",
	} {
		assert.Regexp(t, `^~\S+$`, find("application/json", `{"k":"`+text+`"}`), text)
		assert.Regexp(t, `^~\S+$`, find("text/javascript", `x("`+text+`")`), text)
	}
}

func TestOtherStringsAreNotGuessed(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"text/html", "image/svg+xml", "application/vnd.a.pdf", "a.b.c", "this.css", "1.2.3",
		"org.example.json", "window.location.html", "{{a}}.png", "/a/${b}", "/a/%s.png", "/a/:id",
		"http://", "http://www.w3.org/2000/svg", ".png", ".min.js", "*.js", "/", "/g", "//",
		"and/or", "see a.html", "Europe/Prague", "a.php?id=", "dd/mm/yyyy", "div.item", "</p>",
		"xml.etree.ElementTree.XML",
	} {
		assert.Empty(t, find("text/javascript", `x("`+text+`")`), text)
	}
	assert.Empty(t, find("text/javascript", `"/img/" + name + "_big.png"`))
}

func TestScriptsWithinHTMLAreRead(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`<base href=x/><script type=module>import "./a"</script>`:                  "x/a",
		`<script type=importmap>{"imports":{"./k":"./a","p/":"./p/"}}</script>`:    "a",
		`<script type="application/ld+json">{"image":"a.png"}</script>`:            "~a.png",
		`<script type=text/template>"a.png"</script>`:                              "",
		`<p onclick="open(&quot;a.html&quot;)"><a href="javascript:go('b.html')">`: "~a.html ~b.html",
		`<script><!--` + "\n" + `w("<script src=ab.js></script>")//--></script>`:   "~ab.js",
		`<img data-src=a.jpg data-url=none>`:                                       "~a.jpg",
	} {
		assert.Equal(t, want, find("text/html", body), body)
	}
}

func TestLinksAreFoundInAWebManifest(t *testing.T) {
	t.Parallel()
	const body = `{"start_url":"a","scope":"/app/","icons":[{"src":"b","type":"image/png"}]}`
	assert.Equal(t, ">a b", find("application/manifest+json", body))
}
