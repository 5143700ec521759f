package staff_test

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/jobs"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/redact"
	"github.com/waadmin/waadmin/views/paths"
)

type fickleArgs struct {
	RunID int64  `json:"run_id"`
	Key   string `json:"key"`
}

func (fickleArgs) Kind() string { return "fickle" }

// failJobs has River give up on so many jobs, which succeed once mended is set.
func failJobs(t *testing.T, e *apptest.Env, count int64) (mended *atomic.Bool) {
	mended = new(atomic.Bool)
	config := &river.Config{
		Logger: e.Config.Log, Workers: river.NewWorkers(), MaxAttempts: 1,
		Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 60}},
		FetchCooldown: 10 * time.Millisecond, FetchPollInterval: 20 * time.Millisecond,
	}
	postgres.AddWorker(config, time.Minute, func(context.Context, fickleArgs) error {
		if mended.Load() {
			return nil
		}
		return errors.New("<smtp://user:in-address@host> refused the configured one")
	})
	queue, err := river.NewClient(riverpgxv5.New(e.Config.Pool), config)
	require.NoError(t, err)
	for range count {
		_, err := queue.Insert(t.Context(), fickleArgs{RunID: 7, Key: "in-argument"}, nil)
		require.NoError(t, err)
	}
	require.NoError(t, queue.Start(context.WithoutCancel(t.Context())))
	t.Cleanup(func() { assert.NoError(t, queue.Stop(context.WithoutCancel(t.Context()))) })
	awaitJobs(t, e, jobs.Failed, count)
	return mended
}

func awaitJobs(t *testing.T, e *apptest.Env, state jobs.State, count int64) {
	apptest.Await(t, string(state), func() bool {
		l, err := e.Jobs.List(t.Context(), e.Admin, jobs.Filter{State: state, Kind: "fickle"}, 0)
		return err == nil && l.Total == count
	})
}

func TestAnOperatorSeesWhyJobsFailedAndTriesThemAgain(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.Secrets = redact.New("the configured one") })
	at, mended := e.StartSites(app.Exposure{}), failJobs(t, e, 52)
	operator := e.SignedIn(at, accounts.Operator)
	listed := func(query string) []string {
		page := operator.Get(at.Staff + "/jobs?" + query).Body
		return regexp.MustCompile(`fickle #\d+`).FindAllString(page, -1)
	}
	assert.Len(t, listed("state=failed&kind=fickle"), 50)
	assert.Equal(t, []string{"fickle #2", "fickle #1"}, listed("after=3"))
	for _, query := range []string{"state=done", "kind=other", "state=%00&kind=%ff'"} {
		assert.Empty(t, listed(query), query)
	}
	job := at.Staff + paths.Job(1)
	for _, page := range []string{operator.Get(job).Body, operator.Get(at.Staff + "/jobs").Body} {
		assert.Contains(t, page, "&lt;smtp://user:[hidden]@host&gt; refused [hidden]")
		assert.NotContains(t, page, "in-argument")
	}
	assert.Contains(t, operator.Get(job).Body, "run_id 7")

	mended.Store(true)
	assert.Equal(t, http.StatusSeeOther, operator.Post(job+"/retry", nil).Status)
	awaitJobs(t, e, jobs.Done, 1)
	assert.Equal(t, http.StatusConflict, operator.Post(job+"/retry", nil).Status)
	assert.Equal(t, http.StatusConflict, operator.Post(at.Staff+"/jobs/retry?kind=a", nil).Status)
	assert.Equal(t, http.StatusSeeOther, operator.Post(at.Staff+"/jobs/retry", nil).Status)
	awaitJobs(t, e, jobs.Done, 52)

	history := at.Staff + paths.History(jobs.Object())
	assert.Regexp(t, `(?s)Failed jobs tried again.*51 ×.*fickle #1`, operator.Get(history).Body)
	viewer := e.SignedIn(at, accounts.Viewer)
	assert.Equal(t, http.StatusForbidden, viewer.Get(history).Status)
	assert.NotContains(t, viewer.Get(at.Staff).Body, "/jobs")
}
