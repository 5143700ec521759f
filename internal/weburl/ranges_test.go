package weburl_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/weburl"
)

func inRanges(ranges []weburl.KeyRange, u weburl.URL) bool {
	return slices.ContainsFunc(ranges, func(r weburl.KeyRange) bool {
		return r.Start <= u.Key() && u.Key() < r.End
	})
}

// Few words, so that addresses often meet.
func drawAddress(t *rapid.T) weburl.URL {
	pick := func(ways ...string) string { return rapid.SampledFrom(ways).Draw(t, "part") }
	address := "http://" + pick("a.cz", "a.cz", "a.a.cz", "ab.cz") + pick("", "", ":81")
	for range rapid.IntRange(0, 2).Draw(t, "depth") {
		address += pick("/a", "/a", "/ab", "/a;p", "/;p")
	}
	return weburl.MustParse(address + pick("", "", "?q"))
}

func drawScope(t *rapid.T) weburl.Scope {
	return scope(t, rapid.SampledFrom(weburl.ScopeKinds()).Draw(t, "kind"), drawAddress(t).String())
}

func TestKeyRangesAreInOrderAndHoldEveryAliasInTheScopes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		scopes := rapid.SliceOfN(rapid.Custom(drawScope), 1, 3).Draw(t, "scopes")
		ranges := weburl.KeyRanges(scopes...)
		for i := 1; i < len(ranges); i++ {
			require.Less(t, ranges[i-1].End, ranges[i].Start)
		}
		for range 50 {
			u := drawAddress(t)
			for _, s := range scopes {
				if slices.ContainsFunc(u.Aliases(), s.Covers) {
					require.True(t, inRanges(ranges, u), "%s: %s", s, u)
				}
			}
		}
	})
}

func TestKeyRangesLeaveOutOtherSitesAndPaths(t *testing.T) {
	t.Parallel()
	assert.Empty(t, weburl.KeyRanges())
	ranges := weburl.KeyRanges(
		scope(t, weburl.Prefix, "http://a.cz/blog"), scope(t, weburl.Page, "http://a.cz/"),
		scope(t, weburl.Domain, "http://b.cz/"))
	for _, address := range strings.Fields("a.cz/shop x.a.cz/blog ab.cz/blog bb.cz b.com") {
		assert.False(t, inRanges(ranges, weburl.MustParse("http://"+address)), address)
	}
}

func TestAScopeContainsOnlyScopesThatLieWhollyInIt(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		scopes := rapid.SliceOfN(rapid.Custom(drawScope), 6, 6).Draw(t, "scopes")
		for range 30 {
			u := drawAddress(t)
			for _, outer := range scopes {
				for _, inner := range scopes {
					if inner.Covers(u) && outer.Contains(inner) {
						require.True(t, outer.Covers(u), "%s, %s: %s", outer, inner, u)
					}
				}
			}
		}
	})
}

func TestAWiderScopeContainsANarrowerOne(t *testing.T) {
	t.Parallel()
	widestFirst := []weburl.Scope{
		scope(t, weburl.Domain, "http://a.cz/"),
		scope(t, weburl.Domain, "http://b.a.cz/"),
		scope(t, weburl.Host, "https://www.b.a.cz/blog/2024"),
		scope(t, weburl.Prefix, "http://b.a.cz/blog"),
		scope(t, weburl.Prefix, "http://b.a.cz/Blog/2024/"),
		scope(t, weburl.Page, "http://b.a.cz/blog/2024"),
	}
	for i, outer := range widestFirst {
		for j, inner := range widestFirst {
			assert.Equal(t, i <= j, outer.Contains(inner), "%s, %s", outer, inner)
		}
	}
}
