package native_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/weburl"
)

// startTwo runs two jobs on one crawler, each with the seeds that seed gives it.
func (r *rig) startTwo(seed func(job *rig, i int)) <-chan error {
	crawler := native.New(r.config)
	done := make(chan error, 2)
	for i := range 2 {
		job := newRig(r.t)
		job.job.Settings = r.job.Settings
		seed(job, i)
		go func() { done <- job.runOn(r.t.Context(), crawler) }()
	}
	return done
}

func TestTwoJobsShareAHostsDelay(t *testing.T) {
	r := setup(t)
	r.job.Settings.Delay, r.job.Settings.Robots = 5*time.Second, crawl.Ignore
	asked := make(chan time.Time, 2)
	s := r.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		asked <- r.clock.Now()
	}))
	done := r.startTwo(func(job *rig, i int) { job.seed(weburl.Page, fmt.Sprint(s.URL, "/", i)) })
	first := <-asked
	// The first job ends, and leaves the host's rest and the other job's timers.
	require.NoError(t, <-done)
	for _, step := range []time.Duration{5*time.Second - 1, 1} {
		require.NoError(t, r.clock.BlockUntilContext(t.Context(), tickers+1))
		r.clock.Advance(step)
	}
	require.NoError(t, <-done)
	assert.Equal(t, 5*time.Second, (<-asked).Sub(first))
}

func TestTwoJobsShareAnAddressesCap(t *testing.T) {
	r := setup(t)
	r.job.Settings.PerAddress = 2
	var inside atomic.Int32
	var once sync.Once
	full := make(chan struct{})
	s := r.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		n := inside.Add(1)
		defer inside.Add(-1)
		if assert.LessOrEqual(t, n, int32(2)) && n == 2 {
			once.Do(func() { close(full) })
		}
		<-full
		runtime.Gosched()
	}))
	done := r.startTwo(func(job *rig, i int) {
		for k := range 50 {
			job.seed(weburl.Page, s.named(fmt.Sprintf("obec%d-%d.localhost", i, k)))
		}
	})
	require.NoError(t, errors.Join(<-done, <-done))
	assert.Len(t, s.asked(), 100)
}

func TestABusyServerIsLeftAloneForAWhile(t *testing.T) {
	t.Parallel()
	for retryAfter, c := range map[string]struct {
		status      int
		delay, rest time.Duration
	}{
		"40":                            {http.StatusTooManyRequests, 0, 40 * time.Second},
		"Mon, 01 Jan 2001 00:00:30 GMT": {http.StatusServiceUnavailable, 0, 30 * time.Second},
		"86400":                         {http.StatusServiceUnavailable, 0, 15 * time.Minute},
		"soon":                          {http.StatusTooManyRequests, time.Second, 10 * time.Second},
	} {
		t.Run(retryAfter, func(t *testing.T) {
			r := setup(t)
			r.job.Settings.Delay, r.job.Settings.Robots = c.delay, crawl.Ignore
			var tries atomic.Int32
			r.seed(weburl.Page, r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if tries.Add(1) == 1 {
					w.Header().Set("Date", "Mon, 01 Jan 2001 00:00:00 GMT")
					w.Header().Set("Retry-After", retryAfter)
					w.WriteHeader(c.status)
				}
			})).URL)
			start, done := r.clock.Now(), r.start(t.Context())
			for _, step := range []time.Duration{c.rest - 1, 1} {
				require.NoError(t, r.clock.BlockUntilContext(t.Context(), tickers+1))
				r.clock.Advance(step)
			}
			require.NoError(t, <-done)
			assert.Equal(t, map[int]int64{200: 1}, r.results[0].Statuses)
			assert.WithinDuration(t, start.Add(c.rest), r.results[0].CapturedAt, time.Millisecond)
		})
	}
}

func TestTheBandwidthIsCapped(t *testing.T) {
	r := setup(t)
	r.job.Settings.Bandwidth, r.job.Settings.Robots = 10_000, crawl.Ignore
	s := r.serve(pages{"/": strings.Repeat("x", 50_000)})
	r.seed(weburl.Page, s.URL)
	start, done := r.clock.Now(), r.start(t.Context())

	ctx, stop := context.WithCancel(t.Context())
	go func() { assert.NoError(t, <-done); stop() }()
	for r.clock.BlockUntilContext(ctx, tickers+1) == nil {
		r.clock.Advance(100 * time.Millisecond)
	}
	assert.InDelta(t, 5, r.clock.Since(start).Seconds(), 0.6)
	assert.EqualValues(t, 50_000, r.results[0].Bytes)
}
