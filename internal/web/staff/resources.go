package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) resourceRoutes(r *web.Router) {
	r.Get("/resources", accounts.View, s.listResources)
	r.Get("/resources/options", accounts.View, s.resourceOptions)
	r.Form("/resources/new", accounts.Select, s.nominate)
	r.Get("/resources/import", accounts.Select, showImport)
	r.Post("/resources/import", accounts.Select, s.importResources)
	r.Get("/resources/:id", accounts.View, s.showResource)
	r.Form("/resources/:id/edit", accounts.Select, s.editResource)
	r.Form("/resources/:id/rating", accounts.Select, s.rate)
	r.Form("/resources/:id/decision", accounts.Select, s.decide)
	r.Post("/resources/:id/reopen", accounts.Select, s.reopen)
}

func (s *site) listResources(c web.Context) (err error) {
	l := resourceviews.Listing{Rights: map[int64]access.Decision{}}
	l.Page, err = s.Resources.List(c.Ctx(), resources.Filter{
		Query:     c.Query("q"),
		Selection: resources.Selection(c.Query("selection")),
		ByTitle:   c.Query("sort") == "title",
	}, c.After())
	if err != nil {
		return err
	}
	for _, r := range l.Items {
		if l.Rights[r.ID], err = s.RightsTo(c, r.Seed.URL); err != nil {
			return err
		}
	}
	if l.Counts, err = s.Resources.Counts(c.Ctx()); err != nil {
		return err
	}
	return c.Show(resourceviews.List(l))
}

func (s *site) resourceOptions(c web.Context) error {
	filter := resources.Filter{Query: c.Query("q"), Selection: resources.Accepted, ByTitle: true}
	page, err := s.Resources.List(c.Ctx(), filter, 0)
	if err != nil {
		return err
	}
	return c.Show(ui.PickerOptions(postgres.Map(page.Items, func(r resources.Resource) ui.Option {
		return ui.Option{Value: r.Seed.URL.String(), Label: r.Title, Hint: r.Seed.URL.Display()}
	})))
}

func (s *site) nominate(c web.Context) error {
	return formPage[resources.Details]{
		show: func(f ui.Form, in resources.Details) (templ.Component, error) {
			u, err := weburl.ParseTyped(in.URL)
			if err != nil || f.Problems["url"].Code != "known_address" {
				return resourceviews.Nominate(f, resources.Resource{}), nil
			}
			known, err := s.Resources.At(c.Ctx(), u)
			return resourceviews.Nominate(f, known), err
		},
		save: func(in resources.Details) error {
			r, err := s.Resources.Nominate(c.Ctx(), c.User(), in)
			if err != nil {
				return err
			}
			return done(c, paths.Resource(r.ID), "done.nominated")
		},
	}.serve(c)
}

func (s *site) editResource(c web.Context) error {
	r, err := s.Resources.Resource(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[resources.Details]{
		initial: r.Details(),
		rival:   s.lastChange(c, r.Object()),
		show: func(f ui.Form, _ resources.Details) (templ.Component, error) {
			return resourceviews.Edit(r, f), nil
		},
		save: func(in resources.Details) error {
			if err := s.Resources.Edit(c.Ctx(), c.User(), r.ID, in); err != nil {
				return err
			}
			return done(c, paths.Resource(r.ID), "done.saved")
		},
	}.serve(c)
}
