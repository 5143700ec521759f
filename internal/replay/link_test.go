package replay_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestARewrittenLinkAsksForWhatTheOriginalDid(t *testing.T) {
	t.Parallel()
	start := rapid.SampledFrom([]string{"", "", "/", "//b.cz", `\\b.cz:81`, "https:", "HTTP:b.cz"})
	part := rapid.SampledFrom([]string{
		"/", "/", `\`, "a", ".", "..", "/../", "%2E", "?", "#", "č", " ", "\n", "%41",
	})
	href := regexp.MustCompile(`(?s)<a href="(.*)">`)
	replaySite := weburl.MustParse("http://replay.test" + web + "/" + address)
	rapid.Check(t, func(t *rapid.T) {
		link := start.Draw(t, "start") + strings.Join(rapid.SliceOfN(part, 0, 8).Draw(t, "parts"), "")
		body := show(t, get(), newPage("text/html", `<a href="`+link+`">`)).Body.String()
		want, err := weburl.MustParse(address).Resolve(link)
		if err != nil {
			return
		}
		followed, err := replaySite.Resolve(href.FindStringSubmatch(body)[1])
		require.NoError(t, err)
		require.Equal(t, replaySite.Origin(), followed.Origin())
		request, err := replay.ParsePath(followed.RequestURI())
		require.NoError(t, err)
		require.Equal(t, want, request.URL)
	})
}
