package weburl

import (
	"slices"
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func joined(pieces string, most int) *rapid.Generator[string] {
	parts := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(pieces)), 0, most)
	return rapid.Map(parts, func(parts []string) string { return strings.Join(parts, "") })
}

func drawLink(t *rapid.T) string {
	return joined("http:// https:// // /", 1).Draw(t, "start") +
		joined("a.cz www. b . - xn-- 127.0.0. 1 0 256 0x : :80 :443 :81 :65536 [::1]", 3).
			Draw(t, "host") +
		joined(`/ / a B . .. ../ ./ %2e %2E %41 % ? # : :// ; @ ' ~ (x) \ | ^ é`, 6).Draw(t, "rest")
}

func TestTheShortcutsAgreeWithTheFullParserAndTheKeys(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		base := MustParse("http://www.a.cz/" + joined("a/ / b ?q/r", 3).Draw(t, "base"))
		for range 200 {
			link := drawLink(t)
			want, wantErr := normal(whatwg.ParseRef(base.String(), link))
			got, err := base.Resolve(link)
			require.Equal(t, wantErr, err, link)
			require.Equal(t, want, got, link)
			for _, kind := range ScopeKinds() {
				if scope := (Scope{kind, base}); err == nil {
					require.Equal(t, slices.Contains(got.ScopeKeys(), scope.Key()), scope.Covers(got))
					base = got
				}
			}
		}
	})
}
