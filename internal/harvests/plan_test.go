package harvests_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
)

func TestAllHostsOfADomainShareOneJob(t *testing.T) {
	f := setupScripted(t)
	var list []string
	for _, host := range []string{"a", "b"} {
		for i := range 150 {
			list = append(list, fmt.Sprintf("%s.site%03d.co.uk", host, i))
		}
	}
	id := f.define(asDomain, list...)
	h, err := f.Harvests.Harvest(t.Context(), id)
	require.NoError(t, err)
	outline, err := f.Harvests.Plan(t.Context(), h)
	require.NoError(t, err)
	assert.Equal(t, harvests.Outline{Seeds: 300, Jobs: 2}, outline)
	assert.Empty(t, f.runs())

	f.start(id)
	f.StartWorkers()
	for _, c := range []call{<-f.calls, <-f.calls} {
		hosts := map[string]int{}
		for _, seed := range c.job.Seeds {
			hosts[seed.URL.Site()]++
		}
		assert.Equal(t, []int{2}, slices.Compact(slices.Collect(maps.Values(hosts))))
		assert.EqualValues(t, 5000, c.job.Settings.MaxDocuments)
	}
}

func TestADomainHarvestMakesWayForAnUrgentJobOnItsSite(t *testing.T) {
	f := setupScripted(t)
	domain := f.start(f.define(asDomain, "a.cz", "b.cz"))
	f.StartWorkers()
	first := <-f.calls
	f.start(f.define(func(in *harvests.Definition) {
		in.Kind, in.Urgent = harvests.Thematic, true
	}, "news.b.cz/election"))
	f.giveWay(first, "one")
	urgent := <-f.calls
	require.Equal(t, "news.b.cz/election", urgent.job.Seeds[0].URL.Display())
	run, err := f.Harvests.Run(t.Context(), domain.ID)
	require.NoError(t, err)
	assert.Zero(t, run.JobsAtWork)
	f.finish(urgent)
	assert.Equal(t, "one", string((<-f.calls).job.Checkpoint))
}

func TestTheNextStepTakesWhatHitTheLimitButNoAlias(t *testing.T) {
	f := setupScripted(t)
	first := f.start(f.define(func(in *harvests.Definition) {
		in.Kind, in.Steps = harvests.Domain, "10"
	}, "small.cz", "big.cz", "big-twin.cz", "big-copy.cz", "old.cz"))
	f.StartWorkers()
	c := <-f.calls
	assert.EqualValues(t, 10, c.job.Settings.MaxDocuments)
	big := crawl.Result{Stop: crawl.DocumentLimit, Documents: 10, Address: "192.0.2.1", Digest: "A"}
	elsewhere := big
	elsewhere.Address = "192.0.2.2"
	f.finish(c, crawl.Result{Stop: crawl.Finished}, big, big, elsewhere,
		crawl.Result{Stop: crawl.Moved, Landing: c.job.Seeds[1].URL, Digest: "A"})
	f.AwaitRun(first.ID, harvests.Run.Over)
	require.NoError(t, f.Harvests.StartDue(t.Context()))
	c = <-f.calls
	assert.EqualValues(t, 5000, c.job.Settings.MaxDocuments)
	assert.Equal(t, []string{"big.cz", "big-copy.cz"}, f.seeds(f.runs()[0]))
	f.finish(c)
	assert.False(t, f.AwaitRun(f.runs()[0].ID, harvests.Run.Over).Continues)

	last := map[string]string{}
	require.NoError(t, f.Harvests.EachResult(t.Context(), first.ID, func(r harvests.Result) error {
		last[r.Seed.Display()] += cmp.Or(r.AliasOf, string(r.Stop))
		return nil
	}))
	assert.Equal(t, map[string]string{
		"small.cz": "finished", "big.cz": "finished", "big-copy.cz": "finished",
		"big-twin.cz": "big.cz", "old.cz": "big.cz",
	}, last)
}
