package browser_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/weburl"
)

const shy = `<div id="banner">We use cookies.
<button onclick="banner.remove(); get('consent')">Accept all</button>
	<button onclick="get('never')">Accept only necessary</button></div>
<img id="sizes"><details ontoggle="get('accordion')"><summary>Open</summary></details>
<button role="tab" onclick="get('tab')">Tab</button>
<button onclick="get('more' + ++times); list.append('item '); this.hidden = times > 1"
>Načíst další</button>
<p id="list"></p><audio preload="none"></audio>
<div style="height: 3000px"></div><p id="end">End</p>
<script>
	let times = 0;
	const at = (name) => ["", "got", name].join("/"), get = (name) => fetch(at(name));
	sizes.srcset = at("small") + " 1x, " + at("large") + " 3x";
	document.querySelector("audio").src = at("sound");
	new IntersectionObserver(([seen]) => seen.isIntersecting && get("scrolled")).observe(end);
</script>`

func serveShy(r *crawltest.Rig) string {
	return r.Serve(pages{"/": shy}.With("/got/", func(http.ResponseWriter, *http.Request) {}))
}

func TestTheBuiltInBehavioursBringOutWhatAPageHoldsBack(t *testing.T) {
	r := setup(t, crawl.Browser)
	site := serveShy(r)
	r.Crawl(site + "/")
	assert.Equal(t, strings.Fields("accordion consent large more1 more2 scrolled small sound tab"),
		r.Captured(site+"/got/"))
	assert.NotContains(t, textOf(r, site+"/"), "We use cookies")
}

func TestASitesOwnBehavioursRunUnderTheirTimeLimits(t *testing.T) {
	r := setup(t, crawl.Browser)
	site := serveShy(r)
	own := weburl.Scope{Kind: weburl.Host, URL: weburl.MustParse(site)}
	other := weburl.Scope{Kind: weburl.Host, URL: weburl.MustParse("http://other.example/")}
	r.Job.Settings.Without = crawl.BuiltIns()
	r.Job.Behaviours = []crawl.Behaviour{
		{Name: "endless", Scope: own, Time: 300 * time.Millisecond, Script: "for (;;);"},
		{Name: "broken", Scope: own, Time: time.Minute, Script: "nothing()"},
		{
			Name: "elsewhere", Scope: other, Time: time.Minute,
			Script: `yield page.click(page.find("Open"))`,
		},
		{
			Name: "script", Scope: own, Time: time.Minute,
			Script: `yield page.click(page.find("[role=tab]"))`,
		},
		{Name: "steps", Scope: own, Time: time.Minute, Steps: []crawl.Step{
			{Do: crawl.Click, What: "načíst"},
			{Do: crawl.Pause, What: "item"},
			{Do: crawl.Repeat, What: "9"},
		}},
	}
	assert.Zero(t, r.Crawl(site+"/").Failed)
	assert.Equal(t, strings.Fields("more1 more2 small tab"), r.Captured(site+"/got/"))
	assert.Equal(t, crawl.ShownNote+": endless (timeout), broken (failed), script, steps",
		r.Line(site+"/").Note)
}
