package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/archiveviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/searchviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) textRoutes(r *web.Router) {
	r.Get("/texts", accounts.View, s.searchTexts)
	r.Get("/archive/texts", accounts.View, s.textIndex)
	r.Post("/archive/texts", accounts.Configure, s.textIndex)
	r.Post("/archive/texts/rebuild", accounts.Keep, func(c web.Context) error {
		return doneUnless(s.Search.Rebuild(c.Ctx(), c.User()), c, "/archive/texts", "done.rebuilding")
	})
}

// searchTexts shows staff what the reading room sees.
func (s *site) searchTexts(c web.Context) error {
	found, err := s.SearchTexts(c, true)
	if err != nil {
		return err
	}
	tree, err := s.Resources.Tree(c.Ctx())
	found.ForStaff, found.Collections = true, desk.CollectionOptions(c.Ctx(), tree)
	if err != nil {
		return err
	}
	return c.Show(searchviews.Page(found))
}

func (s *site) textIndex(c web.Context) (err error) {
	var x archiveviews.TextIndex
	if x.Settings, err = s.Search.Settings(c.Ctx()); err != nil {
		return err
	}
	return formPage[search.Settings]{
		initial: x.Settings,
		rival:   s.lastChange(c, search.Object()),
		show: func(f ui.Form, _ search.Settings) (_ templ.Component, err error) {
			if x.Status, err = s.Search.Status(c.Ctx()); err != nil {
				return nil, err
			}
			if x.Problems, err = s.Search.Problems(c.Ctx(), c.After()); err != nil {
				return nil, err
			}
			x.History, err = s.historyOf(c, search.Object())
			return archiveviews.Texts(f, x), err
		},
		save: func(in search.Settings) error {
			return doneUnless(
				s.Search.Configure(c.Ctx(), c.User(), in), c, "/archive/texts", "done.saved",
			)
		},
	}.serve(c)
}
