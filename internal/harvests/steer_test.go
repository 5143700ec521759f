package harvests_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

func TestAPausedRunGoesOnFromItsJournalWithNewRules(t *testing.T) {
	f, ctx := setupScripted(t), t.Context()
	f.Accepted("a.cz")
	run := f.Start(apptest.Definition())
	f.StartWorkers()
	first := <-f.calls
	want := strings.Repeat("frontier", 200_000)
	journal := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, os.WriteFile(journal, []byte(want), 0o600))
	require.NoError(t, first.sink.Keep(ctx, crawl.Batch{
		Checkpoint: []byte("zero"), Journal: journal, Results: first.results(0, ""),
	}))
	require.NoError(t, f.Harvests.Pause(ctx, f.Admin, run.ID))
	f.giveWay(first, "one")
	paused := f.AwaitRun(run.ID, func(r harvests.Run) bool { return r.JobsAtWork == 0 })
	assert.Equal(t, harvests.Paused, paused.State)

	require.NoError(t, f.Harvests.Resume(ctx, f.Admin, run.ID))
	second := <-f.calls
	got, err := io.ReadAll(second.job.Journal)
	require.NoError(t, err)
	assert.Equal(t, want, string(got))
	require.NoError(t,
		f.Harvests.Exclude(ctx, f.Admin, run.ID, harvests.Exclusion{Rule: "*/print/*"}))
	f.giveWay(second, "two")
	third := <-f.calls
	require.NoError(t,
		f.Harvests.SaveLists(ctx, f.Admin, harvests.Lists{OptOuts: "b.cz # by letter", Version: 1}))
	f.giveWay(third, "three")
	last := <-f.calls
	assert.Equal(t, []string{"b.cz", "*/print/*"}, last.job.Settings.Exclude)
	assert.Equal(t, "three", string(last.job.Checkpoint))
	f.finish(last)
	assert.Equal(t, []crawl.Stop{crawl.Finished}, f.stops(run))
}

func TestOnlyTheFailedSeedsAreRetried(t *testing.T) {
	f := setupScripted(t)
	run := f.start(f.define(asDomain, "a.cz", "b.cz", "c.cz", "d.cz"))
	f.StartWorkers()
	_, err := f.Harvests.RetryFailed(t.Context(), f.Admin, run)
	assert.Equal(t, map[string]string{fault.Whole: "run_under_way"}, apptest.Problems(t, err))
	f.finish(<-f.calls,
		crawl.Result{Stop: crawl.Unreachable}, crawl.Result{Stop: crawl.RobotsForbid},
		crawl.Result{Stop: crawl.SeedError})
	retry, err := f.Harvests.RetryFailed(t.Context(), f.Admin, f.AwaitRun(run.ID, harvests.Run.Over))
	require.NoError(t, err)
	assert.Equal(t, []string{"a.cz", "c.cz"}, f.seeds(retry))
}

func TestARunEndsAtItsOwnLimitAndSaysSo(t *testing.T) {
	f := setupScripted(t)
	f.preset(func(in *harvests.PresetDetails) { in.RunDocuments = "10" })
	f.Accepted("a.cz")
	run := f.Start(apptest.Definition())
	f.StartWorkers()
	c := <-f.calls
	c.sink.Report(t.Context(), c.results(10, ""))
	f.giveWay(c, "one")
	assert.Equal(t, []crawl.Stop{crawl.RunDocumentLimit}, f.stops(run))
	assert.Equal(t, harvests.Finished, f.runs()[0].State)
	assert.EqualValues(t, 1, captures(f.Env, t))
}

func TestTheRateGivesAnEstimateOfTheEnd(t *testing.T) {
	f := setupScripted(t)
	f.Accepted("a.cz")
	f.Start(apptest.Definition())
	f.StartWorkers()
	c := <-f.calls
	for i := range int64(5) {
		c.sink.Report(t.Context(), []crawl.Result{{Documents: 20 * i, Queued: 600}})
		f.Clock.Advance(2 * time.Second)
	}
	run := f.runs()[0]
	assert.InDelta(t, 10, run.Rate, 0.01)
	assert.Equal(t, time.Minute, run.TimeLeft().Round(time.Second))
}

func TestLowDiskPausesTheWorkAndTellsTheOperatorOnce(t *testing.T) {
	var free atomic.Int64
	free.Store(5e9)
	f := setupScripted(t, func(c *app.Config) {
		c.MinFree, c.FreeSpace = 1e9, func(string) (int64, error) { return free.Load(), nil }
	})
	events := f.webhook()
	f.Accepted("a.cz")
	run := f.Start(apptest.Definition())
	f.StartWorkers()
	c := <-f.calls
	free.Store(1e8)
	f.giveWay(c, "one")
	assert.Equal(t, "disk.low", (<-events).Name)
	low, err := f.Harvests.LowDisks(t.Context())
	require.NoError(t, err)
	assert.Equal(t, free.Load(), low[0].Free)

	free.Store(5e9)
	execute(f.Env, t, "UPDATE river_job SET scheduled_at = now() WHERE kind = 'harvests.crawl'")
	c = <-f.calls
	assert.Equal(t, "one", string(c.job.Checkpoint))
	assert.Equal(t, "disk.ok", (<-events).Name)
	f.finish(c)
	assert.Equal(t, run.ID, (<-events).Run.ID)
}

// webhook has the desk call a server that checks each signature.
func (f fixture) webhook() <-chan harvests.Event {
	f.t.Helper()
	events := make(chan harvests.Event, 10)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		settings, err := f.Harvests.Settings(r.Context())
		assert.NoError(f.t, err)
		body, _ := io.ReadAll(r.Body)
		at, signature, _ := strings.Cut(r.Header.Get(harvests.SignatureHeader)[2:], ",v1=")
		mac := hmac.New(sha256.New, []byte(settings.WebhookSecret))
		fmt.Fprintf(mac, "%s.%s", at, body)
		assert.Equal(f.t, hex.EncodeToString(mac.Sum(nil)), signature)
		var e harvests.Event
		assert.NoError(f.t, json.Unmarshal(body, &e))
		events <- e
	}))
	f.t.Cleanup(server.Close)
	require.NoError(f.t, f.Harvests.Configure(f.t.Context(), f.Admin, harvests.Notices{
		WebhookURL: server.URL, Emails: "operator@library.example", Lang: "cs", Version: 1,
	}))
	return events
}

func TestTheEndOfARunIsMailedAndPosted(t *testing.T) {
	f := setupScripted(t)
	events := f.webhook()
	f.start(f.define(func(in *harvests.Definition) {
		in.Name, in.Notify = "Volby", "curator@library.example"
	}, "a.cz"))
	f.StartWorkers()
	f.finish(<-f.calls)
	e := <-events
	assert.Equal(t, "run.finished", e.Name)
	assert.EqualValues(t, 1, e.Run.Documents)
	letters, err := f.Outbox.List(t.Context(), "", 0)
	require.NoError(t, err)
	assert.ElementsMatch(t,
		[]string{
			"operator@library.example Běh Volby #1 skončil",
			"curator@library.example Běh Volby #1 skončil",
		},
		postgres.Map(letters.Items, func(l mail.Letter) string { return l.To.Email + " " + l.Subject }))
}
