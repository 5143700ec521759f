package replay_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

func script(t require.TestingT, code string) string {
	page := newPage("text/javascript", code)
	page.Modifier = replay.Script
	return shorten(show(t, get(), page).Body.String())
}

func TestAScriptsImportsAndLocationLeadIntoTheArchive(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{`import a from"./a.js";import '/b'`, `import a from"~js_@dir/a.js";import '~js_@b'`},
		{`export * from "https://b.cz/c"`, `export * from "~js_/https://b.cz/c"`},
		{`import(x)`, `__wa.importer((s,o)=>import(s,o),"` + address + `")(x)`},
		{`top.location=b.c.location.href`, `top.__wa_location=__wa.at(b.c.location).href`},
		{`a?.location.href+f().location.hash`, `a?.__wa_location.href+f().__wa_location.hash`},
		{`let a=e.location,b=e["location"]`, `let a=__wa.at(e.location),b=__wa.at(e["location"])`},
		{`location.reload();x=location;`, `__wa.at(location).reload();x=__wa.at(location);`},
		{`f(a,location,b);location==a`, `f(a,__wa.at(location),b);__wa.at(location)==a`},
		{`let{location:n}=window,a`, `let{location:n}=__wa.view(window),a`},
		{
			"`'${location}'${{}.x}${a.location}`",
			"`'${__wa.at(location)}'${{}.x}${__wa.at(a.location)}`",
		},
		{`if(a)/'/.test(b.location)`, `if(a)/'/.test(__wa.at(b.location))`},
		{`a=b[0]/c.location/d++/e.location`, `a=b[0]/__wa.at(c.location)/d++/__wa.at(e.location)`},
		{`a.b.postMessage(a)`, `__wa.to(a.b).postMessage(a)`},
		{`f().parent.postMessage(a)`, `f().parent.__wa_from(__wa).postMessage(a)`},
	} {
		assert.Equal(t, test[1], script(t, test[0]))
	}
}

func TestEverythingElseInAScriptStaysAsItWas(t *testing.T) {
	t.Parallel()
	for _, code := range []string{
		`"a.location" + 'import "/a"' + /[/]a.location/ // a.location`, "/* a.location **/`a.location`",
		`function f(location, b) { var location = 1; return { location, location: 2 } }`,
		`a.location = 1; a.location += 1; ++a.location; a.location(); f().groups.location`,
		`[a.location, b] = c; ({ a: b.location } = c); for (a.location of b); (a, location) => 1`,
		`location => 1; x = location => 1; f(...location)`,
		`delete a.b.location; super.location; a.#location; a.geolocation; a.locations; allocation.a`,
		`import a from "react"; a.import("/a"); class A { import(a, b) {} }; import.meta.url`,
		`Array.from("/a"); "a\` + "\r\n" + `b.location"`,
	} {
		assert.Equal(t, code, script(t, code))
	}
}

func TestScriptsWithinAPageAreRewrittenButItsDataIsNot(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{`<script>a.location</script>`, `<script>__wa.at(a.location)</script>`},
		{`<a href="javascript:location=1">`, `<a href="javascript:location=1;void 0">`},
		{`<a href="{{link}}">`, `<a href="{{link}}">`},
		{`<script type=text/html>a.location</script>`, `<script type=text/html>a.location</script>`},
		{`<b onclick="location.href='/'">`, `<b onclick="__wa.at(location).href='/'">`},
		{
			`<script type=importmap>{"imports":{"a":"/a.js","/b/":"/c/"},"integrity":{}}</script>`,
			`<script type=importmap>{"imports":{"~js_@b/":"~js_@c/","a":"~js_@a.js"}}</script>`,
		},
	} {
		assert.Equal(t, test[1], rewritten(t, "text/html", test[0]))
	}
}

func TestJSONPCallsTheFunctionThatWasAskedFor(t *testing.T) {
	t.Parallel()
	page := newPage("text/javascript", `/**/ old1 && old1({"a": "old1"})`)
	page.Capture.URL = weburl.MustParse("https://a.cz/?callback=old1")
	page.Modifier, page.Asked = replay.Script, weburl.MustParse("https://a.cz/?callback=new2")
	assert.Equal(t, `/**/ new2 && new2({"a": "old1"})`, show(t, get(), page).Body.String())
}

func FuzzAScriptChangesOnlyByOurWords(f *testing.F) {
	f.Add("a.location/`${/[/'\"]/}` /* \xff")
	ours := regexp.MustCompile(`__wa(\.(at|to|view)|_from\(__wa\)\.|_)|[()]`)
	f.Fuzz(func(t *testing.T, code string) {
		if code = " " + code; !regexp.MustCompile(`import|from|__wa|/web|https`).MatchString(code) {
			require.Equal(t, ours.ReplaceAllString(code, ""), ours.ReplaceAllString(script(t, code), ""))
		}
	})
}
