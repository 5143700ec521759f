package staff

import (
	"cmp"
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

// story gathers what each desk knows of a resource.
func (s *site) story(c web.Context, r resources.Resource) (story resourceviews.Story, err error) {
	ctx := c.Ctx()
	if story, err = s.selectionStory(c, r); err != nil {
		return story, err
	}
	if story.Rights, story.Contracts, err = s.rightsOf(ctx, r); err != nil {
		return story, err
	}
	holdings, err := s.Contracts.Holdings(ctx, r.ID)
	if story.Holdings = holdings[r.ID]; err != nil {
		return story, err
	}
	if story.Record, err = s.entryOf(c, r.Object()); err != nil {
		return story, err
	}
	if story.Harvests, err = s.Harvests.Taking(ctx, r.ID); err != nil {
		return story, err
	}
	if story.Rhythms, err = s.Harvests.RhythmsOf(ctx, r.ID); err != nil {
		return story, err
	}
	if story.OptedOut, err = s.Harvests.OptedOut(ctx, r.Seed.URL); err != nil {
		return story, err
	}
	if story.Held, err = s.held(c, r); err != nil {
		return story, err
	}
	results, err := s.Harvests.ResultsOfResource(ctx, r.ID, c.After())
	if story.Results, err = s.Quality.AssessPage(c.Ctx(), results, err); err != nil {
		return story, err
	}
	if story.Problems, err = s.unsettled(c, story.ID); err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, r.Object())
	return story, err
}

func (s *site) selectionStory(
	c web.Context, r resources.Resource,
) (_ resourceviews.Story, err error) {
	story := resourceviews.Story{Resource: r, Now: s.Clock.Now(), Today: s.Clock.Today()}
	if story.Poll, err = s.poll(c, r); err != nil {
		return story, err
	}
	story.VoteForm = web.FormOf(story.Rounds[0].VoteOf(c.User().ID))
	if story.Comments, err = s.Resources.Comments(c.Ctx(), r.ID); err != nil {
		return story, err
	}
	if story.Nominations, err = s.Resources.NominationsOf(c.Ctx(), r.ID); err != nil {
		return story, err
	}
	story.Collections, err = s.Resources.CollectionsOf(c.Ctx(), r)
	return story, err
}

// rightsOf decides on the main seed, and gives the contracts over any seed, newest first.
func (s *site) rightsOf(
	ctx context.Context, r resources.Resource,
) (main access.Decision, all []contracts.Contract, _ error) {
	urls := postgres.Map(r.Seeds(), func(seed resources.Seed) weburl.URL { return seed.URL })
	rules, err := s.Access.RulesOfAll(ctx, urls)
	if err != nil {
		return main, nil, err
	}
	for _, own := range rules {
		all = append(all, own.Contracts...)
	}
	slices.SortFunc(all, func(a, b contracts.Contract) int { return cmp.Compare(b.ID, a.ID) })
	all = slices.CompactFunc(all, func(a, b contracts.Contract) bool { return a.ID == b.ID })
	return rules[0].Decide(s.Clock.Now()), all, nil
}

func (s *site) showResource(c web.Context, r resources.Resource) error {
	story, err := s.story(c, r)
	if err != nil {
		return err
	}
	return c.Show(resourceviews.Show(story))
}

// storyForm is one of the forms on a resource's page.
type storyForm[In any] struct {
	// place is where the story holds the form if it fails.
	place func(*resourceviews.Story) *ui.Form
	save  func(ctx context.Context, by accounts.User, id int64, in In) error
	// done gives the key of the text that confirms it.
	done func(In) string
}

func (form storyForm[In]) serve(s *site, c web.Context, r resources.Resource) error {
	return formPage[In]{
		show: func(f ui.Form, _ In) (templ.Component, error) {
			story, err := s.story(c, r)
			if f.Failed() {
				*form.place(&story) = f
			}
			return resourceviews.Show(story), err
		},
		save: func(in In) error {
			err := form.save(c.Ctx(), c.User(), r.ID, in)
			return doneUnless(err, c, paths.Resource(r.ID), form.done(in))
		},
	}.serve(c)
}

func (s *site) comment(c web.Context, r resources.Resource) error {
	return storyForm[resources.Remark]{
		place: func(story *resourceviews.Story) *ui.Form { return &story.CommentForm },
		save:  s.Resources.Comment,
		done:  func(resources.Remark) string { return "done.commented" },
	}.serve(s, c, r)
}

func (s *site) uncomment(c web.Context, r resources.Resource) error {
	err := s.Resources.RemoveComment(c.Ctx(), c.User(), r.ID, c.ID("comment"))
	return doneUnless(err, c, paths.Resource(r.ID), "done.removed")
}

func (s *site) answer(c web.Context, r resources.Resource) error {
	return storyForm[resources.Reply]{
		place: func(story *resourceviews.Story) *ui.Form { return &story.ReplyForm },
		save:  s.Resources.Answer,
		done:  func(in resources.Reply) string { return "done.answer_" + string(in.Answer) },
	}.serve(s, c, r)
}
