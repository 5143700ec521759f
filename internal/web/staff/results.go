package staff

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/qaviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) resultRoutes(r *web.Router) {
	r.Get("/results", accounts.View, s.listResults)
	r.Get("/results/:id", accounts.View, s.resultPage)
	r.Post("/results/:id", accounts.Check, s.resultPage)
	r.Get("/preview", accounts.View, s.preview)
}

func (s *site) withVerdicts(
	c web.Context, page postgres.Page[harvests.Result], err error,
) (desk.Results, error) {
	if err != nil {
		return desk.Results{}, err
	}
	verdicts, err := s.Quality.LatestVerdicts(c.Ctx(), page.Items)
	return desk.Results{Page: page, Verdicts: verdicts}, err
}

func (s *site) listResults(c web.Context) error {
	page, err := s.Quality.Results(c.Ctx(), qa.Verdict(c.Query("verdict")), c.After())
	results, err := s.withVerdicts(c, page, err)
	if err != nil {
		return err
	}
	return c.Show(qaviews.List(results))
}

// resultPage shows a result, and takes the form for a check.
func (s *site) resultPage(c web.Context) error {
	return formPage[qa.Judgement]{
		show: func(f ui.Form, _ qa.Judgement) (templ.Component, error) {
			review, err := s.review(c)
			if f.Failed() {
				review.Form = f
			}
			return qaviews.Show(review), err
		},
		save: func(in qa.Judgement) error {
			if err := s.Quality.Record(c.Ctx(), c.User(), c.ID("id"), in); err != nil {
				return err
			}
			return done(c, paths.Result(c.ID("id")), "done.checked")
		},
	}.serve(c)
}

func (s *site) review(c web.Context) (r qaviews.Review, err error) {
	ctx := c.Ctx()
	if r.Result, err = s.Harvests.Result(ctx, c.ID("id")); err != nil {
		return r, err
	}
	if r.Private {
		if err := c.User().May(accounts.Harvest); err != nil {
			return r, err
		}
	}
	if r.Run, err = s.Harvests.Run(ctx, r.RunID); err != nil {
		return r, err
	}
	capture := access.Capture{URL: r.Seed, At: r.CapturedAt}
	if r.Rights, err = s.Access.Decide(ctx, capture); err != nil {
		return r, err
	}
	if r.Checks, err = s.Quality.Checks(ctx, r.ID); err != nil {
		return r, err
	}
	r.History, err = s.historyOf(c, r.Object())
	return r, err
}

// preview sends a member of staff to the replay site with a grant.
func (s *site) preview(c web.Context) error {
	grant, err := s.Accounts.GrantPreview(c.Ctx(), sessionOf(c))
	if err != nil {
		return err
	}
	return c.SeeOther(s.previewURL(grant, c.Query("to")))
}

func (s *site) previewURL(grant, archival string) string {
	return s.Sites.Replay + "/_wa/preview?" + url.Values{"grant": {grant}, "to": {archival}}.Encode()
}
