package api

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/jobs"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Job is a piece of background work.
type Job struct {
	ID       int64      `json:"id"`
	Kind     string     `json:"kind"`
	State    string     `json:"state" enum:"failed,retrying,running,waiting,done,cancelled"`
	Attempts int        `json:"attempts"`
	QueuedAt time.Time  `json:"queued_at"`
	DueAt    time.Time  `json:"due_at"`
	EndedAt  *time.Time `json:"ended_at"`
	Errors   []string   `json:"errors"`
}

func jobOf(j jobs.Job) Job {
	failures := postgres.Map(j.Failures, func(f jobs.Failure) string { return f.Error })
	return Job{j.ID, j.Kind, string(j.State), j.Attempts, j.QueuedAt, j.DueAt, j.EndedAt, failures}
}

type jobQuery struct {
	Paged
	State jobs.State `query:"state" enum:"failed,retrying,running,waiting,done,cancelled"`
	Kind  string     `query:"kind"`
}

func (a *api) jobOperations() {
	k := kind[jobs.Job, Job]{
		api: a, path: "/jobs", name: "a background job", show: plainly(jobOf),
		find: func(ctx context.Context, id int64) (jobs.Job, error) {
			return a.Jobs.Job(ctx, exchangeOf(ctx).User(), id)
		},
	}
	list(k, on("GET /jobs", accounts.Keep, "List background jobs"), func(
		ctx context.Context, by accounts.User, in *jobQuery,
	) (postgres.Page[jobs.Job], error) {
		found, err := a.Jobs.List(ctx, by, jobs.Filter{State: in.State, Kind: in.Kind}, in.after())
		return found.Page, err
	})
	k.readable(accounts.Keep)
	k.step(k.at("POST retry", accounts.Keep, "Try it again now"), a.Jobs.Retry)
}
