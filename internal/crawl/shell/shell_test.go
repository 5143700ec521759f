package shell_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/crawl/shell"
)

var article = "<p>" + strings.Repeat("Words of an article. ", 20)

func TestAPageNeedsItsScriptsIfTheyBuildIt(t *testing.T) {
	t.Parallel()
	for page, needs := range map[string]bool{
		`<div id="root"></div><script src="/app.js"></script>` + article:   true,
		`<noscript>` + article + `</noscript><script src="a.js"></script>`: true,
		article + `<script>fetch("/more")</script>`:                        true,
		article + `<a class="load-more">More</a><script src="a.js">`:       true,

		`<p>A short page without scripts`:                          false,
		`<script type="application/ld+json">{}</script>`:           false,
		`<div id="root">` + article + `<script src="menu.js">`:     false,
		article + `<code>fetch("/x")</code><script>1 + 1</script>`: false,
	} {
		assert.Equal(t, needs, shell.Judge([]byte(page)).Needs, page)
	}
}

func FuzzJudge(f *testing.F) {
	f.Add(`<div id="app"></div><script src="/a.js?v=1"></script>`)
	f.Fuzz(func(t *testing.T, page string) {
		if verdict := shell.Judge([]byte(page)); !strings.Contains(page, "<") {
			assert.Zero(t, verdict)
		}
	})
}
