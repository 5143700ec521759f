package native_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// crawlThrough keeps a batch after each reply, loses those with the given
// numbers, and resumes each time.
func (r *rig) crawlThrough(crashes []int) {
	crash, keeps := errors.New("crash"), 0
	r.config.FileSize = 1
	r.onKeep = func() error {
		if keeps++; slices.Contains(crashes, keeps) {
			return crash
		}
		return nil
	}
	for err := crash; err != nil; err = r.run(r.t.Context()) {
		require.ErrorIs(r.t, err, crash)
	}
}

func TestCrashesChangeNothingWhereLinksEmbedsAndRedirectsMix(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		page := rapid.StringMatching(`-> /[0-4]|(<a href=[0-4]>|<img src=[0-4]>){1,4}`)
		content := pages{"/": "<a href=0><a href=1>"}
		for i := range 5 {
			content[fmt.Sprint("/", i)] = page.Draw(rt, "page")
		}
		calm, rough := newRig(t), newRig(t)
		s := calm.serve(content)
		defer s.Close()
		calm.crawl(s.URL)
		rough.config.Guard, rough.job.Seeds = calm.config.Guard, calm.job.Seeds
		rough.crawlThrough(rapid.SliceOfN(rapid.IntRange(2, 9), 1, 4).Draw(rt, "crashes"))

		assert.ElementsMatch(rt, calm.captured(), rough.captured())
		assert.Equal(rt, calm.results[0].Statuses, rough.results[0].Statuses)
		assert.Equal(rt, crawl.Finished, rough.results[0].Stop)
	})
}

func TestCrashesNeitherLoseNorRepeatADocument(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		graph := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 5), 0, 4), 6, 6).Draw(rt, "links")
		crashes := rapid.SliceOfN(rapid.IntRange(1, 8), 0, 3).Draw(rt, "crashes")
		r := newRig(t)
		r.job.Settings.MaxHops = rapid.IntRange(0, 4).Draw(rt, "hops")
		r.job.Settings.MaxDocuments = rapid.Int64Range(1, 7).Draw(rt, "documents")
		content := pages{}
		for from, targets := range graph {
			for _, to := range targets {
				content[fmt.Sprint("/", from)] += fmt.Sprintf("<a href=%d>", to)
			}
		}
		s := r.serve(content)
		defer s.Close()
		r.seed(weburl.Host, s.URL+"/0")
		r.crawlThrough(crashes)

		within, captured := reachable(graph, r.job.Settings.MaxHops), r.captured()
		want := min(int64(len(within)), r.job.Settings.MaxDocuments)
		assert.Equal(rt, want, r.results[0].Documents)
		assert.Len(rt, captured, int(want))
		assert.Len(rt, slices.Compact(slices.Sorted(slices.Values(captured))), int(want))
		assert.Subset(rt, within, captured)
		assert.Equal(rt, int(want) < len(within), r.results[0].Stop == crawl.DocumentLimit)
	})
}

// reachable lists the paths within so many hops of page 0.
func reachable(graph [][]int, hops int) (paths []string) {
	found := []int{0}
	for range hops {
		for _, from := range found {
			found = append(found, graph[from]...)
		}
		slices.Sort(found)
		found = slices.Compact(found)
	}
	for _, page := range found {
		paths = append(paths, fmt.Sprint("/", page))
	}
	return paths
}
