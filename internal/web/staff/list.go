package staff

import (
	"io"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) listRoutes(r *web.Router) {
	r.Get("/resources", accounts.View, s.listResources)
	r.Get("/resources/options", accounts.View, s.resourceOptions)
	r.Get("/resources/keywords", accounts.View, s.keywordOptions)
	r.Get("/resources/export", accounts.View, s.exportResources)
	r.Form("/resources/views", accounts.View, s.saveView)
	r.Post("/resources/views/:id/remove", accounts.View, s.removeView)
	r.Form("/resources/bulk", accounts.Select, s.changeResources)
}

func filterOf(c web.Context) resources.Filter { return resources.FilterOf(c.Query, c.User()) }

func (s *site) choices(c web.Context) (choices resourceviews.Choices, err error) {
	if choices.Curators, err = s.Resources.Curators(c.Ctx()); err == nil {
		choices.Tree, err = s.Resources.Tree(c.Ctx())
	}
	return choices, err
}

func (s *site) listResources(c web.Context) (err error) {
	l := resourceviews.Listing{Filter: filterOf(c), Rights: map[int64]access.Decision{}}
	if l.Page, err = s.Resources.List(c.Ctx(), l.Filter, c.After()); err != nil {
		return err
	}
	seeds := postgres.Map(l.Items, func(r resources.Resource) weburl.URL { return r.Seed.URL })
	rules, err := s.Access.RulesOfAll(c.Ctx(), seeds)
	if err != nil {
		return err
	}
	for i, r := range l.Items {
		l.Rights[r.ID] = rules[i].Decide(s.Clock.Now())
	}
	if l.Counts, err = s.Resources.Counts(c.Ctx()); err != nil {
		return err
	}
	if l.Choices, err = s.choices(c); err != nil {
		return err
	}
	if l.Views, err = s.Resources.Views(c.Ctx(), c.User()); err != nil {
		return err
	}
	return c.Show(resourceviews.List(l))
}

// resourceOptions offers the accepted resources, unless asked for all.
func (s *site) resourceOptions(c web.Context) error {
	filter := resources.Filter{Query: c.Query("q"), Order: resources.ByTitle}
	if c.Query("all") == "" {
		filter.Selection = resources.Accepted
	}
	ids, err := s.Resources.Matching(c.Ctx(), filter, postgres.PageSize)
	if err != nil {
		return err
	}
	found, err := s.Resources.Resources(c.Ctx(), ids)
	if err != nil {
		return err
	}
	return c.Show(ui.PickerOptions(postgres.Map(found, func(r resources.Resource) ui.Option {
		return ui.Option{Value: r.Seed.URL.String(), Label: r.Title, Hint: r.Seed.URL.Display()}
	})))
}

func (s *site) keywordOptions(c web.Context) error {
	words, err := s.Resources.Keywords(c.Ctx(), c.Query("q"))
	if err != nil {
		return err
	}
	return c.Show(ui.PickerOptions(postgres.Map(words, func(word string) ui.Option {
		return ui.Option{Value: word, Label: word}
	})))
}

func (s *site) exportResources(c web.Context) error {
	return s.sendTable(c, "resources", func(w io.Writer, o sheet.WriteOptions) error {
		return s.Resources.Export(c.Ctx(), w, filterOf(c), o)
	})
}

func (s *site) saveView(c web.Context) error {
	back := paths.Resources("", filterOf(c).Values())
	return formPage[resources.ViewName]{
		show: simply[resources.ViewName](func(f ui.Form) templ.Component {
			return resourceviews.SaveView(f, back)
		}),
		save: func(in resources.ViewName) error {
			err := s.Resources.SaveView(c.Ctx(), c.User(), in, filterOf(c))
			return doneUnless(err, c, back, "done.view_saved")
		},
	}.serve(c)
}

func (s *site) removeView(c web.Context) error {
	err := s.Resources.RemoveView(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, "/resources", "done.removed")
}
