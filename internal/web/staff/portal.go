package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/libraryviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) portalRoutes(r *web.Router) {
	r.Form("/settings/portal", accounts.Configure, s.portalSettings)
	r.Form("/settings/logo", accounts.Configure, s.replaceLogo)
	r.Post("/settings/logo/remove", accounts.Configure, s.removeLogo)
	r.Get("/news", accounts.View, s.listNews)
	r.Form("/news/new", accounts.Catalogue, s.addNews)
	r.Form("/news/:id", accounts.Catalogue, s.withNews(s.editNews))
	r.Post("/news/:id/delete", accounts.Catalogue, s.withNews(s.deleteNews))
}

func (s *site) portalSettings(c web.Context) error {
	settings, err := s.PortalSettings(c.Ctx())
	if err != nil {
		return err
	}
	settings.MARCLang = settings.Agency().Lang
	return settingsPage[library.Details]{
		of: settings.Object(), initial: settings.Details, save: s.Library.Configure,
		view: func(f ui.Form, history desk.History) templ.Component {
			return libraryviews.Settings(f, settings, history)
		},
	}.serve(s, c)
}

func (s *site) replaceLogo(c web.Context) error {
	return uploadPage{
		limit: library.MaxLogo,
		show:  func(f ui.Form) (templ.Component, error) { return libraryviews.Logo(f), nil },
		save: func(in uploads.Incoming) error {
			return doneUnless(
				s.Library.SetLogo(c.Ctx(), c.User(), in), c, "/settings/portal", "done.saved",
			)
		},
	}.serve(c)
}

func (s *site) removeLogo(c web.Context) error {
	return doneUnless(s.Library.RemoveLogo(c.Ctx(), c.User()), c, "/settings/portal", "done.removed")
}

func (s *site) listNews(c web.Context) error {
	page, err := s.Library.News(c.Ctx(), true, c.After())
	if err != nil {
		return err
	}
	return c.Show(libraryviews.NewsList(page, s.Clock.Today()))
}

func (s *site) withNews(h func(web.Context, library.News) error) web.Handler {
	return withID(s.Library.NewsItem, h)
}

func (s *site) addNews(c web.Context) error {
	return s.editNews(c, library.News{Day: s.Clock.Today()})
}

func (s *site) editNews(c web.Context, n library.News) error {
	return formPage[library.NewsDetails]{
		initial: n.Details(),
		rival:   s.lastChange(c, n.Object()),
		show: func(f ui.Form, _ library.NewsDetails) (templ.Component, error) {
			history, err := s.historyOf(c, n.Object())
			return libraryviews.NewsForm(n, f, history), err
		},
		save: func(in library.NewsDetails) error {
			_, err := s.Library.SaveNews(c.Ctx(), c.User(), n, in)
			return doneUnless(err, c, "/news", "done.saved")
		},
	}.serve(c)
}

func (s *site) deleteNews(c web.Context, n library.News) error {
	return doneUnless(s.Library.DeleteNews(c.Ctx(), c.User(), n), c, "/news", "done.removed")
}
