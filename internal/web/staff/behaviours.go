package staff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) behaviourRoutes(r *web.Router) {
	page := withID(s.Browsing.Behaviour, s.behaviourPage)
	r.Get("/behaviours", accounts.View, s.listBehaviours)
	r.Form("/behaviours/new", accounts.Harvest, s.createBehaviour)
	r.Get("/behaviours/:id", accounts.View, page)
	r.Post("/behaviours/:id", accounts.Harvest, page)
	r.Post("/behaviours/:id/delete", accounts.Harvest,
		withID(s.Browsing.Behaviour, s.deleteBehaviour))
}

func (s *site) listBehaviours(c web.Context) error {
	list, err := s.Browsing.Behaviours(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(harvestviews.Behaviours(list))
}

func (s *site) createBehaviour(c web.Context) error {
	kind := cmp.Or(browsing.Kind(c.Query("kind")), browsing.Steps)
	if !slices.Contains(browsing.Kinds(), kind) {
		return fault.ErrNotFound
	}
	if err := c.User().May(kind.Needs()); err != nil {
		return err
	}
	return s.behaviourPage(c, browsing.Behaviour{Kind: kind})
}

// behaviourPage shows a behaviour, and saves or tries it.
func (s *site) behaviourPage(c web.Context, b browsing.Behaviour) error {
	const leastRows = 3
	page := harvestviews.BehaviourPage{Behaviour: b}
	show := func(f ui.Form, in browsing.BehaviourDetails) (_ templ.Component, err error) {
		if page.History, err = s.historyOf(c, b.Object()); err != nil {
			return nil, err
		}
		all, err := s.Browsing.Profiles(c.Ctx())
		page.Profiles, page.Rows = browsing.Suiting(all, crawl.Browser), max(len(in.Steps), leastRows)
		return harvestviews.Behaviour(page, f), err
	}
	form := formPage[browsing.BehaviourDetails]{
		initial: b.Details(), rival: s.lastChange(c, b.Object()), show: show,
		more: func(in *browsing.BehaviourDetails, _ string) string {
			in.Steps = append(in.Steps, crawl.Step{})
			return fmt.Sprintf("steps[%d].do", len(in.Steps)-1)
		},
	}
	form.save = func(in browsing.BehaviourDetails) error {
		if !in.Try {
			id, err := s.Browsing.SaveBehaviour(c.Ctx(), c.User(), b, in)
			return doneUnless(err, c, paths.Behaviour(id), "done.saved")
		}
		trial, err := s.Browsing.Try(c.Ctx(), c.User(), b, in)
		if err != nil {
			return err
		}
		page.Trial = &trial
		c.AllowInlinePictures()
		return form.answer(c, web.FormOf(in), in)
	}
	return form.serve(c)
}

func (s *site) deleteBehaviour(c web.Context, b browsing.Behaviour) error {
	err := s.Browsing.DeleteBehaviour(c.Ctx(), c.User(), b)
	return doneUnless(err, c, "/behaviours", "done.removed")
}
