package staff

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/qaviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) problemRoutes(r *web.Router) {
	r.Get("/problems", accounts.View, s.listProblems)
	r.Get("/problems/:id", accounts.View, withID(s.Quality.Problem, s.problemPage))
	r.Post("/problems/:id", accounts.Harvest, withID(s.Quality.Problem, s.problemPage))
	r.Form("/resources/:id/problems/new", accounts.Harvest,
		withID(s.Resources.Resource, s.newProblem))
	r.Get("/resources/:id/quality", accounts.View, withID(s.Resources.Resource, s.normsPage))
	r.Post("/resources/:id/quality", accounts.Check, withID(s.Resources.Resource, s.normsPage))
	r.Form("/settings/quality", accounts.Configure, s.qualitySettings)
}

func (s *site) unsettled(c web.Context, resourceID int64) ([]qa.Problem, error) {
	if resourceID == 0 {
		return nil, nil
	}
	page, err := s.Quality.Problems(c.Ctx(), qa.ProblemFilter{ResourceID: resourceID}, 0)
	return page.Items, err
}

func (s *site) listProblems(c web.Context) error {
	filter := qa.ProblemFilter{OwnerID: c.Number("owner")}
	if state := c.Query("state"); state != "" {
		filter.States = []qa.ProblemState{qa.ProblemState(state)}
	}
	page, err := s.Quality.Problems(c.Ctx(), filter, c.After())
	if err != nil {
		return err
	}
	return c.Show(qaviews.Problems(page))
}

func (s *site) newProblem(c web.Context, r resources.Resource) error {
	return s.problemPage(c, qa.Problem{ResourceID: r.ID, Title: r.Title})
}

func (s *site) problemPage(c web.Context, p qa.Problem) error {
	initial := p.ProblemDetails
	if p.ID == 0 {
		initial.OwnerID, initial.State = c.User().ID, qa.ProblemStates()[0]
	}
	return formPage[qa.ProblemDetails]{
		initial: initial, rival: s.lastChange(c, p.Object()),
		show: func(f ui.Form, _ qa.ProblemDetails) (templ.Component, error) {
			owners, err := s.Quality.People(c.Ctx(), accounts.Harvest)
			history, failure := s.historyOf(c, p.Object())
			return qaviews.Problem(p, owners, history, f), cmp.Or(err, failure)
		},
		save: func(in qa.ProblemDetails) error {
			_, err := s.Quality.SaveProblem(c.Ctx(), c.User(), p, in)
			return doneUnless(err, c, paths.Quality(p.ResourceID), "done.saved")
		},
	}.serve(c)
}

func (s *site) normsPage(c web.Context, r resources.Resource) error {
	norms, err := s.Quality.Norms(c.Ctx(), r.ID)
	if err != nil {
		return err
	}
	return formPage[qa.NormsForm]{
		initial: norms.Form(), rival: s.lastChange(c, r.Object()),
		show: func(f ui.Form, _ qa.NormsForm) (templ.Component, error) {
			filter := qa.ProblemFilter{ResourceID: r.ID, States: qa.ProblemStates()}
			problems, err := s.Quality.Problems(c.Ctx(), filter, 0)
			settings, failure := s.Quality.Settings(c.Ctx())
			return qaviews.SitePage(qaviews.Site{
				Resource: r, Problems: problems.Items, Norms: norms, Usual: settings.Thresholds,
			}, f), cmp.Or(err, failure)
		},
		save: func(in qa.NormsForm) error {
			err := s.Quality.SaveNorms(c.Ctx(), c.User(), r.ID, in)
			return doneUnless(err, c, paths.Quality(r.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) qualitySettings(c web.Context) error {
	settings, err := s.Quality.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return settingsPage[qa.SettingsForm]{
		of: settings.Object(), initial: settings.Form(), save: s.Quality.SaveSettings,
		view: func(f ui.Form, history desk.History) templ.Component {
			return qaviews.Settings(settings, history, f)
		},
	}.serve(s, c)
}
