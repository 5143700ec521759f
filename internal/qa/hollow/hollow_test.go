package hollow_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"golang.org/x/net/html"

	"github.com/waadmin/waadmin/internal/qa/hollow"
)

func FuzzAnyMarkupIsJudgedAndALongArticleIsContent(f *testing.F) {
	for _, seed := range []string{
		"", "<h1>Page not found</h1>", "<div id=root></div><script></script>",
		"<title>\xff</title><p>¶", "<form><input type=password>", strings.Repeat("<div>", 600),
	} {
		f.Add([]byte(seed))
	}
	article := strings.Repeat("The orchard gave more pears this year than anyone could carry. ", 400)
	f.Fuzz(func(t *testing.T, markup []byte) {
		page := hollow.Read(markup)
		_, evidence := page.Judge()
		assert.LessOrEqual(t, utf8.RuneCountInString(evidence), 200)
		kind, _ := hollow.Read([]byte("<p>" + article + html.EscapeString(string(markup)))).Judge()
		assert.Equal(t, hollow.Content, kind)
	})
}
