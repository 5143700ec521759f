package replay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALongBaseCannotMultiplyTheSizeOfOneElement(t *testing.T) {
	t.Parallel()
	base := `<base href="/` + strings.Repeat("b", 20_000) + `/">`
	const links = 2000 // Rewritten, they would take 40 MB.
	for _, element := range []string{
		"<style>" + strings.Repeat("url(a)", links) + "</style>",
		"<script>" + strings.Repeat(`import"./a";`, links) + "</script>",
		`<img srcset="` + strings.Repeat("a, ", links) + `">`,
		`<iframe srcdoc="` + strings.Repeat("<img src=a>", links) + `"></iframe>`,
	} {
		shown := show(t, get(), newPage("text/html", base+element+`<a href="/next">`)).Body.String()
		assert.Less(t, len(shown), 20<<20, "%.20s", element)
		assert.Contains(t, shorten(shown[len(shown)-100:]), `<a href="~@next">`)
	}
}

func TestABaseThatIsLongerThanAnyAddressIsPassedOver(t *testing.T) {
	t.Parallel()
	page := `<base href="/` + strings.Repeat("b", 40_000) + `/"><a href="x">`
	_, link, _ := strings.Cut(rewritten(t, "text/html", page), "<a ")
	assert.Equal(t, `href="~@dir/x">`, link[:min(len(link), 100)])
}

func TestOnlyTheFirstAttributesOfAnEndlessTagAreRewritten(t *testing.T) {
	t.Parallel()
	const links = 2000
	shown := rewritten(t, "text/html", "<a"+strings.Repeat(" href=/x", links)+">")
	assert.Equal(t, 512, strings.Count(shown, ` href="~@x"`))
	assert.Equal(t, links-512, strings.Count(shown, " href=/x"))
}
