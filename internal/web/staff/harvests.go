package staff

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) harvestRoutes(r *web.Router) {
	r.Get("/harvests", accounts.View, s.listHarvests)
	r.Form("/harvests/new", accounts.Harvest, s.createHarvest)
	r.Get("/harvests/:id", accounts.View, s.harvestPage)
	r.Post("/harvests/:id", accounts.Harvest, s.harvestPage)
	r.Form("/harvests/:id/edit", accounts.Harvest, s.editHarvest)
}

func (s *site) listHarvests(c web.Context) (err error) {
	l := harvestviews.Listing{LastRuns: map[int64]harvests.Run{}}
	if l.Page, err = s.Harvests.List(c.Ctx(), 0, c.After()); err != nil {
		return err
	}
	ids := postgres.Map(l.Items, func(h harvests.Harvest) int64 { return h.LastRunID })
	runs, err := s.Harvests.RunsByID(c.Ctx(), ids)
	if err != nil {
		return err
	}
	for _, run := range runs {
		l.LastRuns[run.ID] = run
	}
	waiting, err := s.Harvests.Waiting(c.Ctx(), 0)
	if err != nil {
		return err
	}
	l.Waiting = waiting.Total
	return c.Show(harvestviews.List(l))
}

func (s *site) createHarvest(c web.Context) error {
	initial := harvests.NewDefinition(crawl.DefaultSettings())
	if id := c.Number("resource"); id != 0 {
		r, err := s.Resources.Resource(c.Ctx(), id)
		if err != nil {
			return err
		}
		initial.Name, initial.Resources = r.Title, []string{r.Seed.URL.String()}
	}
	create := func(in harvests.Definition) (int64, error) {
		return s.Harvests.Create(c.Ctx(), c.User(), in, nil)
	}
	return s.definitionPage(c, harvests.Harvest{}, initial, create)
}

func (s *site) editHarvest(c web.Context) error {
	h, err := s.Harvests.Harvest(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	chosen, err := s.Resources.Resources(c.Ctx(), h.Chosen)
	if err != nil {
		return err
	}
	return s.definitionPage(c, h, h.Definition(chosen), func(in harvests.Definition) (int64, error) {
		return h.ID, s.Harvests.Edit(c.Ctx(), c.User(), h.ID, in)
	})
}

func (s *site) definitionPage(
	c web.Context, h harvests.Harvest, initial harvests.Definition,
	store func(harvests.Definition) (id int64, _ error),
) error {
	return formPage[harvests.Definition]{
		initial: initial,
		rival:   s.lastChange(c, h.Object()),
		show: func(f ui.Form, in harvests.Definition) (templ.Component, error) {
			titles, err := s.titlesOf(c, in.Resources)
			return harvestviews.Form(h, f, titles), err
		},
		save: func(in harvests.Definition) error {
			id, err := store(in)
			if err != nil {
				return err
			}
			return done(c, paths.Harvest(id), "done.saved")
		},
	}.serve(c)
}

func (s *site) titlesOf(c web.Context, names []string) (map[string]string, error) {
	titles := map[string]string{}
	for _, name := range names[:min(len(names), web.MaxFormRows)] {
		r, err := s.Resources.Named(c.Ctx(), web.Text(name))
		if err == nil {
			titles[name] = r.Title
		} else if !errors.Is(err, fault.ErrNotFound) {
			return nil, err
		}
	}
	return titles, nil
}

// harvestPage shows a harvest, and starts it.
func (s *site) harvestPage(c web.Context) error {
	return formPage[struct{}]{
		show: func(f ui.Form, _ struct{}) (templ.Component, error) {
			story, err := s.harvestStory(c)
			story.StartForm = f
			return harvestviews.Show(story), err
		},
		save: func(struct{}) error {
			run, err := s.Harvests.Start(c.Ctx(), c.User(), c.ID("id"))
			if err != nil {
				return err
			}
			return c.SeeOther(paths.Run(run.ID))
		},
	}.serve(c)
}

func (s *site) harvestStory(c web.Context) (story harvestviews.Story, err error) {
	ctx, id := c.Ctx(), c.ID("id")
	if story.Harvest, err = s.Harvests.Harvest(ctx, id); err != nil {
		return story, err
	}
	if story.Resources, err = s.Resources.Resources(ctx, story.Chosen); err != nil {
		return story, err
	}
	story.Runs, err = s.Harvests.Runs(ctx, harvests.RunFilter{HarvestID: id}, c.After())
	if err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, story.Object())
	return story, err
}
