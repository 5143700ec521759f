package traps_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

const origin = "http://a.localhost"

// site answers an address with a page's text and links.
type site func(u weburl.URL) (text string, links []string)

// outcome is what a crawl of a site yielded.
type outcome struct {
	fetched map[string]bool
	kinds   map[string]bool
	ended   bool
}

// explore crawls breadth first, and restores the watch from a checkpoint now and then.
func explore(t *testing.T, s site, limit int, starts ...string) outcome {
	t.Helper()
	o := outcome{fetched: map[string]bool{}, kinds: map[string]bool{}}
	watch, seen, checked := traps.New(), map[weburl.URL]bool{}, 0
	var queue []weburl.URL
	offer := func(from weburl.URL, links []string) {
		for _, link := range links {
			u, err := from.Resolve(link)
			require.NoError(t, err)
			if seen[u] {
				continue
			}
			seen[u] = true
			if trap, ok := watch.Admit(u); ok {
				queue = append(queue, u)
			} else if o.kinds[trap.Kind], checked = true, checked+1; checked < 100 {
				requireCovers(t, trap, u)
			}
		}
	}
	for offer(at("/"), starts); len(queue) > 0 && len(o.fetched) < limit; queue = queue[1:] {
		text, links := s(queue[0])
		o.fetched[queue[0].RequestURI()] = true
		watch.Saw(queue[0], traps.Fingerprint([]byte(text)))
		offer(queue[0], links)
		if len(o.fetched)%97 == 0 {
			watch = restored(t, watch)
		}
	}
	o.ended = len(queue) == 0
	return o
}

func restored(t *testing.T, watch *traps.Watch) *traps.Watch {
	t.Helper()
	data, err := watch.MarshalBinary()
	require.NoError(t, err)
	require.Less(t, len(data), 100<<10)
	next := traps.New()
	require.NoError(t, next.UnmarshalBinary(data))
	return next
}

func requireCovers(t *testing.T, trap crawl.Trap, u weburl.URL) {
	t.Helper()
	rules, err := crawl.ParseRules([]string{trap.Pattern})
	require.NoError(t, err)
	require.Equal(t, u.String(), trap.Example)
	require.NotEmpty(t, rules.Match(u), "%s misses %s", trap.Pattern, u)
	require.Empty(t, rules.Match(at("/")))
}

func requireEscaped(t *testing.T, o outcome, kind string) {
	t.Helper()
	require.True(t, o.ended, "the crawl did not end")
	require.Equal(t, map[string]bool{kind: true}, o.kinds)
}

func at(target string) weburl.URL { return weburl.MustParse(origin + target) }

// spell writes a number in letters, which a fingerprint does not drop.
func spell(n int) string {
	word := []byte("xq")
	for ; n > 0; n /= 26 {
		word = append(word, byte('a'+n%26))
	}
	return string(word)
}
