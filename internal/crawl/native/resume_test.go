package native_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// stalling seeds a site whose second page calls then and hangs, the first time only.
func (r *rig) stalling(then func()) {
	var stalled atomic.Bool
	home := pages{"/": "<a href=slow>"}
	s := r.serve(home.with("/slow", func(w http.ResponseWriter, q *http.Request) {
		if !stalled.Swap(true) {
			assert.NoError(r.t, http.NewResponseController(w).Flush())
			then()
			hang(w, q)
		}
	}))
	r.seed(weburl.Prefix, s.URL)
}

func TestAStopKeepsWhatIsDoneAndTheRestFollows(t *testing.T) {
	r := setup(t)
	ctx, stop := context.WithCancel(t.Context())
	r.stalling(stop)

	require.ErrorIs(t, r.run(ctx), context.Canceled)
	assert.Equal(t, list("/"), r.captured())
	assert.Empty(t, r.results[0].Stop)
	assert.EqualValues(t, 1, r.results[0].Queued)

	for range 2 {
		result := r.crawl()
		assert.Equal(t, list("/ /slow"), r.captured())
		assert.EqualValues(t, 2, result.Documents)
		assert.Zero(t, result.Failed)
	}
}

func TestWorkIsReportedAndKeptWhileAReplyIsAwaited(t *testing.T) {
	r := setup(t)
	ctx, stop := context.WithCancel(t.Context())
	r.stalling(func() { r.clock.Advance(time.Second) })
	r.onReport = func(results []crawl.Result) {
		if results[0].Documents == 1 {
			r.clock.Advance(time.Minute)
		}
	}
	r.onKeep = func() error { stop(); return nil }
	require.ErrorIs(t, r.run(ctx), context.Canceled)
	assert.Equal(t, list("/"), r.captured())
}

func TestAFileThatTheSinkRefusesIsLeftForAWeek(t *testing.T) {
	r := setup(t)
	refusal := errors.New("the store is down")
	r.onKeep = func() error { return refusal }
	r.seed(weburl.Host, r.serve(pages{"/": ""}).URL)
	require.ErrorIs(t, r.run(t.Context()), refusal)

	killed := filepath.Join(r.config.WorkDir, "native-killed")
	require.NoError(t, os.Mkdir(killed, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(killed, "torn.warc.gz.open"), nil, 0o600))
	r.onKeep = func() error { return nil }
	r.crawl()

	assert.NoDirExists(t, killed)
	left, _ := filepath.Glob(filepath.Join(r.config.WorkDir, "*", "*"))
	require.Len(t, left, 1)
	assert.NotEqual(t, filepath.Base(r.files[0]), filepath.Base(left[0]))

	r.clock.Advance(8 * 24 * time.Hour)
	r.crawl()
	assert.NoDirExists(t, filepath.Dir(left[0]))
}

func TestAWriteErrorFailsTheRun(t *testing.T) {
	r := setup(t)
	r.onReport = func([]crawl.Result) { assert.NoError(t, os.RemoveAll(r.config.WorkDir)) }
	r.seed(weburl.Host, r.serve(pages{"/": ""}).URL)
	require.ErrorIs(t, r.run(t.Context()), os.ErrNotExist)
	assert.Empty(t, r.results)
}

func TestAJobWithACheckpointOfTheFirstFormatStartsAgain(t *testing.T) {
	r := setup(t)
	r.seed(weburl.Page, r.serve(pages{"/": ""}).URL)
	r.job.Checkpoint = []byte{1}
	require.NoError(t, r.run(t.Context()))
	assert.EqualValues(t, 1, r.results[0].Documents)
}

func TestABadCheckpointIsRefused(t *testing.T) {
	r := setup(t)
	s := r.serve(pages{})
	r.crawl(s.URL)
	good := r.job.Checkpoint
	for _, bad := range [][]byte{{99}, good[:1], good[:len(good)-1]} {
		r.job.Checkpoint = bad
		assert.ErrorContains(t, r.run(t.Context()), "read the checkpoint")
	}
	r.job.Checkpoint, r.job.Seeds[0].URL = good, weburl.MustParse(s.URL+"/other")
	assert.ErrorContains(t, r.run(t.Context()), "other seeds")
}
