package harvests_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
)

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
	assert.Equal(t, 50, len(working[0].job.Seeds)+len(working[1].job.Seeds),
		"a job has 25 seeds of unknown size")

	require.NoError(t, e.Harvests.Cancel(t.Context(), e.Admin, run.ID))
	tick(e, t, len(working))
	for i, c := range working {
		<-c.ctx.Done()
		require.NoError(t, c.keep(t, fmt.Sprint("page", i), 1, ""))
		c.end <- c.ctx.Err()
	}
	run = e.AwaitRun(run.ID, harvests.Run.Over)
	assert.Equal(t, harvests.Cancelled, run.State)
	assert.Equal(t, []int64{52, 50}, []int64{run.SeedsDone, run.Documents})
	assert.Equal(t, crawl.Cancelled, e.Results(run)[0].Stop)
	assert.EqualValues(t, 2, captures(e, t))
	assert.Empty(t, calls)
}

func TestFailuresCountOnlySinceTheLastCheckpoint(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	execute(e, t, sevenFailures)
	e.StartWorkers()
	first := <-calls
	require.NoError(t, first.keep(t, "one", 1, ""))
	first.end <- errors.New("no space left on device")

	second := <-calls
	retried, err := e.Harvests.Run(t.Context(), run.ID)
	require.NoError(t, err)
	assert.Equal(t, "no space left on device", retried.Trouble)
	require.NoError(t, second.keep(t, "two", 2, crawl.Finished))
	second.end <- nil
	run = e.AwaitRun(run.ID, harvests.Run.Over)
	assert.Equal(t, harvests.Finished, run.State)
	assert.Empty(t, run.Trouble)
}

func TestTheLastFailureEndsTheRunWithItsCauseAndTrueFigures(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	execute(e, t, sevenFailures)
	e.StartWorkers()
	last := <-calls
	last.sink.Report(t.Context(), last.results(30, crawl.Finished))
	last.end <- errPanic

	assert.Equal(t, harvests.Failed, e.AwaitRun(run.ID, harvests.Run.Over).State)
	result := e.Results(run)[0]
	want := crawl.Result{Seed: result.Seed, Stop: crawl.Failed, Detail: "the crawler panicked: a bug"}
	assert.Equal(t, want, result.Result)
}

func TestAJobThatKillsItsWorkersIsGivenUp(t *testing.T) {
	t.Parallel()
	e, run, calls := startScripted(t, "a.cz")
	execute(e, t, sevenFailures+", lease_until = '2026-01-01'")
	e.StartWorkers()
	assert.Contains(t, e.AwaitRun(run.ID, harvests.Run.Over).Trouble, "died")
	assert.Empty(t, calls)
}

func TestABatchIsKeptThoughTheDatabaseRefusesItAtFirst(t *testing.T) {
	t.Parallel()
	e, _, calls := startScripted(t, "a.cz")
	e.StartWorkers()
	c, kept := <-calls, make(chan error)
	execute(e, t, "ALTER TABLE run_files RENAME TO away")
	go func() { kept <- c.keep(t, "one", 1, "") }()

	// The lease's ticker waits on the clock, and now the pause before the retry.
	require.NoError(t, e.Clock.BlockUntilContext(t.Context(), 2))
	execute(e, t, "ALTER TABLE away RENAME TO run_files")
	tick(e, t, 2)
	require.NoError(t, <-kept)
	assert.EqualValues(t, 1, captures(e, t))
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
	tick(e, t, 1)
	own := <-calls
	require.NoError(t, own.keep(t, "one", 1, crawl.Finished))
	own.end <- nil
	e.AwaitRun(run.ID, harvests.Run.Over)
	apptest.Await(t, "Wait did not return", func() bool {
		e.Clock.Advance(time.Second)
		return len(returned) > 0
	})
	require.NoError(t, <-returned)
	assert.Empty(t, e.Results(other)[0].Stop)
}
