package weburl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/weburl"
)

func TestTidyClearsOnlyWhatIsNoPartOfTheAddress(t *testing.T) {
	t.Parallel()
	for pasted, want := range map[string]string{
		"\u200b <https://a.cz/x> ":         "https://a.cz/x",
		"„a.cz“":                           "a.cz",
		"https:// www . a.cz /my page":     "https://www.a.cz/my page",
		"http//a.cz":                       "http://a.cz",
		"a.cz/?UTM_Source=x&fbclid=1#top":  "a.cz/",
		"a.cz/?b=2&gclid=1&a=%26&utmost=1": "a.cz/?b=2&a=%26&utmost=1",
		"a.cz/?":                           "a.cz/?",
		"a.cz/wiki/Praha_(město)":          "a.cz/wiki/Praha_(město)",
		"Done. Thanks":                     "Done. Thanks",
	} {
		assert.Equal(t, want, weburl.Tidy(pasted), pasted)
	}
}

func FuzzTidy(f *testing.F) {
	f.Add("<https:// www. a.cz/x?utm_source=1&b#c>")
	f.Fuzz(func(t *testing.T, text string) {
		u, err := weburl.ParseTyped(weburl.Tidy(text))
		if err != nil {
			return
		}
		again, err := weburl.ParseTyped(weburl.Tidy(u.String()))
		require.NoError(t, err)
		assert.Equal(t, u.Origin()+u.Path(), again.Origin()+again.Path())
	})
}
