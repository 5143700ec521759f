package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

// lookAhead is how many sites of the queue get their thumbnails in advance.
const lookAhead = 4

func (s *site) ratingRoutes(r *web.Router) {
	r.Form("/resources/:id/rating", accounts.Select, s.ofResource(s.rate))
	r.Form("/resources/:id/decision", accounts.Select, s.ofResource(s.decide))
	r.Post("/resources/:id/reopen", accounts.Select, s.ofResource(s.reopen))
	r.Get("/resources/queue", accounts.Select, s.nextInQueue)
	r.Form("/resources/queue/:id", accounts.Select, s.ofResource(s.rateInQueue))
}

func (s *site) poll(c web.Context, r resources.Resource) (p resourceviews.Poll, err error) {
	if p.Rounds, err = s.Resources.Rounds(c.Ctx(), c.User(), r); err == nil {
		p.Settings, err = s.Resources.Settings(c.Ctx())
	}
	return p, err
}

func (s *site) rate(c web.Context, r resources.Resource) error {
	return storyForm[resources.Vote]{
		place: func(story *resourceviews.Story) *ui.Form { return &story.VoteForm },
		save:  s.Resources.Rate,
		done:  func(resources.Vote) string { return "done.rated" },
	}.serve(s, c, r)
}

func (s *site) decide(c web.Context, r resources.Resource) error {
	return storyForm[resources.Decision]{
		place: func(story *resourceviews.Story) *ui.Form { return &story.DecisionForm },
		save:  s.Resources.Decide,
		done:  func(in resources.Decision) string { return "done." + string(in.Outcome) },
	}.serve(s, c, r)
}

func (s *site) reopen(c web.Context, r resources.Resource) error {
	err := s.Resources.Reopen(c.Ctx(), c.User(), r.ID)
	return doneUnless(err, c, paths.Resource(r.ID), "done.reopened")
}

// unratedAfter comes round to the start, where the skipped sites are.
func (s *site) unratedAfter(c web.Context, after int64) (resourcePage, error) {
	page, err := s.mine(resources.ToRate)(c.Ctx(), after)
	if err == nil && len(page.Items) == 0 && after != 0 {
		return s.unratedAfter(c, 0)
	}
	return page, err
}

func (s *site) nextInQueue(c web.Context) error {
	page, err := s.unratedAfter(c, c.After())
	if err != nil {
		return err
	}
	if len(page.Items) > 0 {
		return c.SeeOther(withRated(paths.Queue(page.Items[0].ID), c.Number("rated")))
	}
	last, err := s.lastRated(c)
	if err != nil {
		return err
	}
	return c.Show(resourceviews.QueueEnd(last))
}

func withRated(path string, id int64) string {
	if id == 0 {
		return path
	}
	return paths.With(path, "rated", id)
}

// lastRated is how the site stands that the curator rated just before.
func (s *site) lastRated(c web.Context) (last resourceviews.Rated, err error) {
	found, err := s.Resources.Resources(c.Ctx(), []int64{c.Number("rated")})
	if len(found) > 0 {
		last.Resource = found[0]
		last.Poll, err = s.poll(c, found[0])
	}
	return last, err
}

func (s *site) rateInQueue(c web.Context, r resources.Resource) error {
	return formPage[resources.Vote]{
		show: func(f ui.Form, _ resources.Vote) (templ.Component, error) {
			q, err := s.queueAt(c, r)
			if f.Failed() {
				q.VoteForm = f
			}
			return resourceviews.Queue(q), err
		},
		save: func(in resources.Vote) error {
			if err := s.Resources.Rate(c.Ctx(), c.User(), r.ID, in); err != nil {
				return err
			}
			return c.SeeOther(withRated(paths.With("/resources/queue", ui.After, r.ID), r.ID))
		},
	}.serve(c)
}

func (s *site) queueAt(
	c web.Context, r resources.Resource,
) (q resourceviews.QueuePlace, err error) {
	next, err := s.unratedAfter(c, r.ID)
	if err != nil {
		return q, err
	}
	coming := append([]resources.Resource{r}, next.Items[:min(len(next.Items), lookAhead)]...)
	if err := s.Resources.Prepare(c.Ctx(), c.User(), coming...); err != nil {
		return q, err
	}
	if r, err = s.Resources.Resource(c.Ctx(), r.ID); err != nil {
		return q, err
	}
	if q.Story, err = s.selectionStory(c, r); err != nil {
		return q, err
	}
	q.Waiting = next.Total
	q.Last, err = s.lastRated(c)
	return q, err
}
