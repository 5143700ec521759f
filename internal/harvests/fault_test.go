package harvests_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/warc/warctest"
	"github.com/waadmin/waadmin/internal/weburl"
)

// call is one entry into a scripted backend. The test plays the crawler, and
// ends the call by sending on end.
type call struct {
	ctx  context.Context
	job  crawl.Job
	sink crawl.Sink
	end  chan error
}

type scripted struct {
	calls chan call
	over  <-chan struct{}
}

func (s scripted) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) error {
	c := call{ctx, job, sink, make(chan error)}
	s.calls <- c
	select {
	case err := <-c.end:
		return err
	case <-s.over:
		return ctx.Err()
	}
}

// startScripted starts a run over the addresses, with workers.
func startScripted(t *testing.T, addresses ...string) (*apptest.Env, harvests.Run, <-chan call) {
	t.Helper()
	backend := scripted{calls: make(chan call, 100), over: t.Context().Done()}
	e := apptest.New(t, func(c *app.Config) {
		c.Backends = map[crawl.Engine]crawl.Backend{crawl.Native: backend}
		c.Log = slog.New(slog.DiscardHandler)
	})
	for _, address := range addresses {
		e.Accepted(address)
	}
	return e, e.Start(apptest.Definition()), backend.calls
}

func (c call) results(documents int64, stop crawl.Stop) []crawl.Result {
	return postgres.Map(c.job.Seeds, func(seed weburl.Scope) crawl.Result {
		return crawl.Result{Seed: seed.URL, Documents: documents, Stop: stop}
	})
}

// keep hands over a file with one page, and a checkpoint of the page's name.
func (c call) keep(t *testing.T, page string, documents int64, stop crawl.Stop) error {
	t.Helper()
	file := filepath.Join(t.TempDir(), page+".warc")
	record := warctest.Page(c.job.Seeds[0].URL.String()+page, "text")
	require.NoError(t, os.WriteFile(file, []byte(record), 0o600))
	batch := crawl.Batch{
		Files:      []string{file},
		Checkpoint: []byte(page),
		Results:    c.results(documents, stop),
	}
	return c.sink.Keep(t.Context(), batch)
}

func captures(e *apptest.Env, t *testing.T) int64 {
	t.Helper()
	totals, err := e.Archive.Totals(t.Context())
	require.NoError(t, err)
	return totals.Captures
}

// tickUntil moves the clock a second at a time.
func tickUntil(e *apptest.Env, t *testing.T, holds func() bool) {
	t.Helper()
	apptest.Await(t, "it never happened", func() bool {
		e.Clock.Advance(time.Second)
		return holds()
	})
}

func TestAStoppedWorkerHandsItsJobOnWithItsCheckpoint(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	stop := e.StartWorkers()
	first := <-calls
	first.sink.Report(t.Context(), first.results(7, ""))
	live := e.AwaitRun(run.ID, func(r harvests.Run) bool { return r.Documents == 7 })
	assert.Equal(t, harvests.Running, live.State)

	go func() {
		<-first.ctx.Done()
		assert.NoError(t, first.keep(t, "one", 8, ""))
		first.end <- first.ctx.Err()
	}()
	stop()
	e.StartWorkers()
	second := <-calls
	assert.Equal(t, "one", string(second.job.Checkpoint))
	require.NoError(t, second.keep(t, "two", 9, crawl.Finished))
	second.end <- nil

	run = e.AwaitRun(run.ID, harvests.Run.Over)
	assert.Equal(t, harvests.Finished, run.State)
	assert.EqualValues(t, 9, run.Documents)
	assert.EqualValues(t, 2, captures(e, t))
}

func TestAWorkerThatLostItsLeaseCanWriteNothingMore(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	e.StartWorkers()
	silent := <-calls
	require.NoError(t, silent.keep(t, "one", 1, ""))

	// To a second server whose clock is a minute on, the first has gone silent.
	later := e.Config
	later.Clock.Clock = clockwork.NewFakeClockAt(e.Clock.Now().Add(time.Minute))
	second, err := app.New(later)
	require.NoError(t, err)
	require.NoError(t, second.Harvests.Revive(t.Context()))
	heir := <-calls
	assert.Equal(t, "one", string(heir.job.Checkpoint))

	require.Error(t, silent.keep(t, "late", 50, crawl.Finished))
	silent.sink.Report(t.Context(), silent.results(50, ""))
	assert.EqualValues(t, 1, e.Results(run)[0].Documents)
	silent.end <- nil
	require.NoError(t, heir.keep(t, "two", 2, crawl.Finished))
	heir.end <- nil

	assert.EqualValues(t, 2, e.AwaitRun(run.ID, harvests.Run.Over).Documents)
	assert.EqualValues(t, 2, captures(e, t))
}

func TestCancellingKeepsWhatWasCapturedAndClosesJobsThatNeverBegan(t *testing.T) {
	t.Parallel()
	var addresses []string
	for i := range 51 {
		addresses = append(addresses, fmt.Sprintf("site%02d.cz", i))
	}
	e, run, calls := startScripted(t, append(addresses, "shop.site00.cz")...)
	e.StartWorkers()
	working := []call{<-calls, <-calls}
	assert.Equal(t, 51, len(working[0].job.Seeds)+len(working[1].job.Seeds),
		"a job has 25 sites, and all the seeds of each")

	require.NoError(t, e.Harvests.Cancel(t.Context(), e.Admin, run.ID))
	for i, c := range working {
		tickUntil(e, t, func() bool { return c.ctx.Err() != nil })
		require.NoError(t, c.keep(t, fmt.Sprint("page", i), 1, ""))
		c.end <- c.ctx.Err()
	}
	run = e.AwaitRun(run.ID, harvests.Run.Over)
	assert.Equal(t, harvests.Cancelled, run.State)
	assert.Equal(t, []int64{52, 51}, []int64{run.SeedsDone, run.Documents})
	assert.Equal(t, crawl.Cancelled, e.Results(run)[0].Stop)
	assert.EqualValues(t, 2, captures(e, t))
	assert.Empty(t, calls)
}

func TestAJobThatKeepsBreakingEndsItsRunWithTheCauseAndWhatWasStored(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	_, err := e.Config.Pool.Exec(t.Context(), "UPDATE river_job SET max_attempts = 2")
	require.NoError(t, err)
	e.StartWorkers()
	first := <-calls
	require.NoError(t, first.keep(t, "one", 1, ""))
	first.end <- errors.New("no space left on device")

	last := <-calls
	retried, err := e.Harvests.Run(t.Context(), run.ID)
	require.NoError(t, err)
	assert.Equal(t, "no space left on device", retried.Trouble)
	last.sink.Report(t.Context(), last.results(30, ""))
	last.end <- errors.New("still no space")

	run = e.AwaitRun(run.ID, harvests.Run.Over)
	assert.Equal(t, harvests.Failed, run.State)
	result := e.Results(run)[0]
	assert.Equal(
		t, crawl.Result{Seed: result.Seed, Documents: 1, Stop: crawl.Failed, Detail: "still no space"},
		result.Result,
	)
}

func TestWaitDoesItsOwnRunsWorkWhenNoWorkerDoesAndNoOther(t *testing.T) {
	t.Parallel()
	e, other, calls := startScripted(t, "a.cz")
	run := e.Start(apptest.Definition())
	returned := make(chan error, 1)
	go func() {
		_, err := e.Harvests.Wait(t.Context(), run.ID, func(harvests.Run) {})
		returned <- err
	}()
	tickUntil(e, t, func() bool { return len(calls) > 0 })
	own := <-calls
	require.NoError(t, own.keep(t, "one", 1, crawl.Finished))
	own.end <- nil
	e.AwaitRun(run.ID, harvests.Run.Over)
	tickUntil(e, t, func() bool { return len(returned) > 0 })
	require.NoError(t, <-returned)
	assert.Empty(t, e.Results(other)[0].Stop)
}
