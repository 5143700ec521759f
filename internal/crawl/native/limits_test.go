package native_test

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// chain is an endless site in which each page, of 100 bytes, links to the next.
func chain(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/"))
	fmt.Fprintf(w, "%-100s", fmt.Sprintf("<html><a href=%d>", n+1))
}

func TestEachSeedHasItsOwnLimits(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxBytes = 450
	for _, limits := range []crawl.Limits{{}, {MaxDocuments: new(int64(2))}, {MaxHops: new(2)}} {
		r.seed(weburl.Prefix, r.serve(http.HandlerFunc(chain)).URL)
		r.job.Settings.Overrides = append(r.job.Settings.Overrides,
			crawl.Override{Scope: r.job.Seeds[len(r.job.Seeds)-1], Limits: limits})
	}
	r.crawl()
	assert.Equal(t, []crawl.Stop{crawl.ByteLimit, crawl.DocumentLimit, crawl.HopLimit}, r.stops())
	for i, documents := range []int64{5, 2, 3} {
		assert.Equal(t, documents, r.results[i].Documents, i)
	}
}

func TestTheTimeLimitAddsUpOverResumesAndCutsAReplyShort(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxTime = 30 * time.Second
	stalled := make(chan struct{})
	home := pages{"/": "<a href=slow>"}
	s := r.serve(home.with("/slow", func(w http.ResponseWriter, q *http.Request) {
		stalled <- struct{}{}
		hang(w, q)
	}))
	r.seed(weburl.Prefix, s.URL)

	ctx, stop := context.WithCancel(t.Context())
	done := r.start(ctx)
	<-stalled
	r.clock.Advance(20 * time.Second)
	stop()
	require.ErrorIs(t, <-done, context.Canceled)
	r.clock.Advance(time.Hour)

	done = r.start(t.Context())
	<-stalled
	r.clock.Advance(10 * time.Second)
	require.NoError(t, <-done)
	assert.Equal(t, crawl.TimeLimit, r.results[0].Stop)
	assert.Equal(t, list("/"), r.captured())
}

func TestAResumedJobHeedsNewRulesAndDroppedSeeds(t *testing.T) {
	r := setup(t)
	r.config.FileSize, r.job.Settings.Robots = 1, crawl.Ignore
	content := pages{"/": "<a href=yes><a href=no><img src=no.png>", "/yes": ""}
	kept, dropped, shy := r.serve(content), r.serve(content), r.serve(content)
	for _, s := range []*site{kept, dropped, shy} {
		r.seed(weburl.Prefix, s.URL)
	}
	r.onKeep = func() error {
		if r.results != nil {
			return assert.AnError
		}
		return nil
	}
	require.ErrorIs(t, r.run(t.Context()), assert.AnError)

	r.onKeep = func() error { return nil }
	r.job.Settings.Exclude = []string{"*/no*", shy.URL}
	r.job.Dropped = map[int]crawl.Stop{1: crawl.NoContract}
	assert.EqualValues(t, 2, r.crawl().Documents)
	assert.Equal(t, []crawl.Stop{crawl.Finished, crawl.NoContract, crawl.Excluded}, r.stops())
	assert.NotContains(t, strings.Join(r.captured(), " "), "/no")
}

func TestALargeFrontierLeavesTheCheckpointSmall(t *testing.T) {
	r := setup(t)
	const links = 30_000
	r.job.Settings.MaxDocuments = 2 * links
	var home strings.Builder
	for i := range links {
		fmt.Fprintf(&home, "<a href=/p%x>", i*7919)
	}
	ctx, stop := context.WithCancel(t.Context())
	r.seed(weburl.Prefix, r.serve(pages{"/": home.String()}.with("/p0",
		func(w http.ResponseWriter, q *http.Request) { stop(); hang(w, q) })).URL)
	require.ErrorIs(t, r.run(ctx), context.Canceled)
	assert.EqualValues(t, links+1, r.results[0].Documents+r.results[0].Queued)
	assert.Less(t, len(r.job.Checkpoint), 4<<10)

	whole := r.journal
	for _, bad := range [][]byte{nil, whole[:len(whole)-1], append(whole, whole...)} {
		r.journal = bad
		assert.ErrorContains(t, r.run(t.Context()), "read the journal")
	}
}

func TestFiveHundredSeedsShareOneJob(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{"/": "<a href=a>", "/a": ""})
	for i := range 500 {
		r.seed(weburl.Prefix, s.named(fmt.Sprintf("obec%d.localhost", i)))
	}
	r.crawl()
	for _, result := range r.results {
		require.Equal(t, map[int]int64{200: 2}, result.Statuses)
	}
}
