package staff

import (
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/jobs"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/jobviews"
	"github.com/waadmin/waadmin/views/paths"
)

func (s *site) jobRoutes(r *web.Router) {
	r.Get(paths.Jobs, accounts.Keep, s.listJobs)
	r.Post("/jobs/retry", accounts.Keep, s.retryFailedJobs)
	r.Get("/jobs/:id", accounts.Keep, s.showJob)
	r.Post("/jobs/:id/retry", accounts.Keep, s.retryJob)
}

func (s *site) listJobs(c web.Context) error {
	filter := jobs.Filter{State: jobs.State(c.Query("state")), Kind: c.Query("kind")}
	listing, err := s.Jobs.List(c.Ctx(), c.User(), filter, c.After())
	if err != nil {
		return err
	}
	history, err := s.historyOf(c, jobs.Object())
	if err != nil {
		return err
	}
	return c.Show(jobviews.List(listing, filter, history))
}

func (s *site) showJob(c web.Context) error {
	job, err := s.Jobs.Job(c.Ctx(), c.User(), c.ID("id"))
	if err != nil {
		return err
	}
	return c.Show(jobviews.Show(job))
}

func (s *site) retryJob(c web.Context) error {
	err := s.Jobs.Retry(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, paths.Job(c.ID("id")), "done.job_retried")
}

func (s *site) retryFailedJobs(c web.Context) error {
	err := s.Jobs.RetryFailed(c.Ctx(), c.User(), c.Query("kind"))
	return doneUnless(err, c, paths.Jobs, "done.jobs_retried")
}
