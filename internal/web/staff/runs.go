package staff

import (
	"context"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) runRoutes(r *web.Router) {
	r.Get("/runs/:id", accounts.View, s.runPage)
	r.Post("/runs/:id", accounts.Harvest, s.runPage)
	r.Post("/runs/:id/cancel", accounts.Harvest, steering(s.Harvests.Cancel))
	r.Post("/runs/:id/pause", accounts.Harvest, steering(s.Harvests.Pause))
	r.Post("/runs/:id/resume", accounts.Harvest, steering(s.Harvests.Resume))
	r.Form("/runs/:id/exclude", accounts.Harvest, s.exclude)
	r.Get("/runs/:id/log", accounts.Harvest, s.searchLog)
	r.Get("/runs/:id/files/:file", accounts.Harvest, s.downloadFile)
}

// runPage shows a run, and retries its failed seeds.
func (s *site) runPage(c web.Context) error {
	run, err := s.Harvests.Run(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[struct{}]{
		show: func(f ui.Form, _ struct{}) (templ.Component, error) {
			story, err := s.runStory(c, run)
			story.RetryForm = f
			return harvestviews.Run(story), err
		},
		save: func(struct{}) error {
			retry, err := s.Harvests.RetryFailed(c.Ctx(), c.User(), run)
			if err != nil {
				return err
			}
			return c.SeeOther(paths.Run(retry.ID))
		},
	}.serve(c)
}

func (s *site) runStory(c web.Context, run harvests.Run) (_ harvestviews.RunStory, err error) {
	ctx, story := c.Ctx(), harvestviews.RunStory{Run: run, Now: s.Clock.Now()}
	if story.Private = !c.User().Can(run.SeedsNeed()); !story.Private {
		filter := harvests.ResultFilter{Query: c.Query("q"), Stop: crawl.Stop(c.Query("stop"))}
		results, err := s.Harvests.ResultsOfRun(ctx, run.ID, filter, c.After())
		if story.Results, err = s.Quality.AssessPage(c.Ctx(), results, err); err != nil {
			return story, err
		}
	}
	if story.Stops, err = s.Harvests.Stops(ctx, run.ID); err != nil {
		return story, err
	}
	if story.LowDisks, err = s.Harvests.LowDisks(ctx); err != nil {
		return story, err
	}
	if story.Holder, err = s.Harvests.Holder(ctx, run); err != nil {
		return story, err
	}
	for _, remote := range s.Browsing.Remotes(c.User()) {
		if remote.RunID == run.ID {
			story.Remote = remote.Token
		}
	}
	story.Files, err = s.Harvests.Files(ctx, run.ID, c.Number(harvestviews.FilesAfter))
	if err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, run.Object())
	return story, err
}

func steering(do func(context.Context, accounts.User, int64) error) web.Handler {
	return func(c web.Context) error {
		if err := do(c.Ctx(), c.User(), c.ID("id")); err != nil {
			return err
		}
		return c.SeeOther(paths.Run(c.ID("id")))
	}
}

func (s *site) exclude(c web.Context) error {
	run, err := s.Harvests.Run(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[harvests.Exclusion]{
		initial: harvests.Exclusion{Rule: c.Query("rule")},
		show: simply[harvests.Exclusion](func(f ui.Form) templ.Component {
			return harvestviews.Exclude(run, f)
		}),
		save: func(in harvests.Exclusion) error {
			err := s.Harvests.Exclude(c.Ctx(), c.User(), run.ID, in)
			return doneUnless(err, c, paths.Run(run.ID), "done.excluded")
		},
	}.serve(c)
}

func (s *site) searchLog(c web.Context) error {
	run, err := s.Harvests.Run(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	page, err := s.Harvests.SearchLog(c.Ctx(), c.User(), run.ID, c.Query("q"), c.Query(ui.After))
	if err != nil {
		return err
	}
	return c.Show(harvestviews.Log(run, page))
}

func (s *site) downloadFile(c web.Context) error {
	file, err := s.Harvests.OpenFile(c.Ctx(), c.User(), c.ID("id"), c.ID("file"))
	if err != nil {
		return err
	}
	defer file.Close()
	return c.SendSeekable(file.Name, file)
}
