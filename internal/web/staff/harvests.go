package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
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
	r.Form("/harvests/:id/list", accounts.Harvest, s.replaceSeedList)
	s.putAwayRoutes(r)
}

func (s *site) listHarvests(c web.Context) (err error) {
	l, list := harvestviews.Listing{LastRuns: map[int64]harvests.Run{}}, s.Harvests.List
	if l.PutAway = c.Query("put-away") != ""; l.PutAway {
		list = s.Harvests.ListPutAway
	}
	if l.Page, err = list(c.Ctx(), c.After()); err != nil {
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
	if l.LowDisks, err = s.Harvests.LowDisks(c.Ctx()); err != nil {
		return err
	}
	return c.Show(harvestviews.List(l))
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
	if story.Tree, err = s.Resources.Tree(ctx); err != nil {
		return story, err
	}
	if story.Source() != harvests.FromList {
		if story.Seeds, err = s.Harvests.CountSeeds(ctx, story.Harvest); err != nil {
			return story, err
		}
	}
	story.Dates = story.Schedule.Next(s.Clock, datesShown)
	story.Runs, err = s.Harvests.Runs(ctx, harvests.RunFilter{HarvestID: id}, c.After())
	if err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, story.Object())
	return story, err
}
