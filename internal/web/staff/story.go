package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

// story gathers what each desk knows of the resource in the path.
func (s *site) story(c web.Context) (story resourceviews.Story, err error) {
	ctx, id := c.Ctx(), c.ID("id")
	if story.Resource, err = s.Resources.Resource(ctx, id); err != nil {
		return story, err
	}
	if story.Ratings, err = s.Resources.Ratings(ctx, id); err != nil {
		return story, err
	}
	story.VoteForm = formOf(story.Ratings.Of(c.User().ID, story.Round))
	if story.Rights, err = s.RightsTo(c, story.Seed.URL); err != nil {
		return story, err
	}
	if story.Contracts, err = s.Contracts.Over(ctx, story.Seed.URL); err != nil {
		return story, err
	}
	if story.Record, err = s.Records.RecordOf(ctx, id); err != nil {
		return story, err
	}
	plans, err := s.Harvests.List(ctx, id, 0)
	if err != nil {
		return story, err
	}
	story.Harvests = plans.Items
	results, err := s.Harvests.ResultsOfResource(ctx, id, c.After())
	if story.Results, err = s.withVerdicts(c, results, err); err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, story.Object())
	return story, err
}

func (s *site) showResource(c web.Context) error {
	story, err := s.story(c)
	if err != nil {
		return err
	}
	return c.Show(resourceviews.Show(story))
}

func (s *site) rate(c web.Context) error {
	return formPage[resources.Vote]{
		show: func(f ui.Form, _ resources.Vote) (templ.Component, error) {
			story, err := s.story(c)
			if f.Failed() {
				story.VoteForm = f
			}
			return resourceviews.Show(story), err
		},
		save: func(in resources.Vote) error {
			if err := s.Resources.Rate(c.Ctx(), c.User(), c.ID("id"), in); err != nil {
				return err
			}
			return done(c, paths.Resource(c.ID("id")), "done.rated")
		},
	}.serve(c)
}

func (s *site) decide(c web.Context) error {
	return formPage[resources.Decision]{
		show: func(f ui.Form, _ resources.Decision) (templ.Component, error) {
			story, err := s.story(c)
			story.DecisionForm = f
			return resourceviews.Show(story), err
		},
		save: func(in resources.Decision) error {
			if err := s.Resources.Decide(c.Ctx(), c.User(), c.ID("id"), in); err != nil {
				return err
			}
			return done(c, paths.Resource(c.ID("id")), "done."+string(in.Outcome))
		},
	}.serve(c)
}

func (s *site) reopen(c web.Context) error {
	if err := s.Resources.Reopen(c.Ctx(), c.User(), c.ID("id")); err != nil {
		return err
	}
	return done(c, paths.Resource(c.ID("id")), "done.reopened")
}
