package staff

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

// resourceHandler answers a request about the resource in its path.
type resourceHandler func(web.Context, resources.Resource) error

func (s *site) ofResource(h resourceHandler) web.Handler {
	return s.Following(audit.Resource, func(c web.Context) error {
		r, err := s.Resources.Resource(c.Ctx(), c.ID("id"))
		if err != nil {
			return err
		}
		return h(c, r)
	})
}

func (s *site) resourceRoutes(r *web.Router) {
	r.Form("/resources/new", accounts.Select, s.nominate)
	r.Get("/resources/known", accounts.Select, s.showKnown)
	r.Post("/resources/suggest", accounts.Select, s.suggest)
	r.Get("/pictures/:id", accounts.View, s.showPicture)
	r.Get("/resources/:id", accounts.View, s.ofResource(s.showResource))
	r.Get("/resources/:id/picture", accounts.View, s.ofResource(s.showThumbnail))
	r.Form("/resources/:id/thumbnail", accounts.Select, s.ofResource(s.replaceThumbnail))
	r.Post("/resources/:id/retake", accounts.Select, s.ofResource(s.retake))
	r.Form("/resources/:id/edit", accounts.Select, s.ofResource(s.editResource))
	r.Form("/resources/:id/seeds", accounts.Select, s.ofResource(s.editSeeds))
	r.Form("/resources/:id/merge", accounts.Select, s.ofResource(s.merge))
	r.Post("/resources/:id/check", accounts.Select, s.ofResource(s.checkSite))
	r.Form("/resources/:id/answer", accounts.Select, s.ofResource(s.answer))
	r.Form("/resources/:id/comments", accounts.Comment, s.ofResource(s.comment))
	r.Post("/resources/:id/comments/:comment/remove", accounts.Comment, s.ofResource(s.uncomment))
}

func (s *site) editResource(c web.Context, r resources.Resource) error {
	return formPage[resources.Details]{
		initial: r.Details(),
		rival:   s.lastChange(c, r.Object()),
		show: func(f ui.Form, _ resources.Details) (templ.Component, error) {
			curators, err := s.Resources.Curators(c.Ctx())
			return resourceviews.Edit(r, f, curators), err
		},
		save: func(in resources.Details) error {
			err := s.Resources.Edit(c.Ctx(), c.User(), r.ID, in)
			return doneUnless(err, c, paths.Resource(r.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) editSeeds(c web.Context, r resources.Resource) error {
	initial := r.SeedsEdit()
	initial.Seeds = append(initial.Seeds, resources.TypedSeed{})
	return formPage[resources.SeedsEdit]{
		initial: initial,
		rival:   s.lastChange(c, r.Object()),
		more: func(in *resources.SeedsEdit, _ string) string {
			in.Seeds = append(in.Seeds, resources.TypedSeed{})
			return fmt.Sprintf("seeds[%d].url", len(in.Seeds)-1)
		},
		show: func(f ui.Form, in resources.SeedsEdit) (templ.Component, error) {
			return resourceviews.EditSeeds(r, f, len(in.Seeds)), nil
		},
		save: func(in resources.SeedsEdit) error {
			err := s.Resources.EditSeeds(c.Ctx(), c.User(), r.ID, in)
			return doneUnless(err, c, paths.Resource(r.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) showThumbnail(c web.Context, r resources.Resource) error {
	return c.Show(resourceviews.Thumbnail(r, s.Clock.Now()))
}

func (s *site) replaceThumbnail(c web.Context, r resources.Resource) error {
	return uploadPage{
		limit: uploads.MaxPicture,
		show: func(f ui.Form) (templ.Component, error) {
			return resourceviews.ReplaceThumbnail(r, f, s.Resources.CanPhotograph()), nil
		},
		save: func(in uploads.Incoming) error {
			err := s.Resources.SetThumbnail(c.Ctx(), c.User(), r.ID, in)
			return doneUnless(err, c, paths.Resource(r.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) retake(c web.Context, r resources.Resource) error {
	err := s.Resources.Retake(c.Ctx(), c.User(), r.ID)
	return doneUnless(err, c, paths.Resource(r.ID), "done.retaking")
}

func (s *site) checkSite(c web.Context, r resources.Resource) error {
	err := s.Resources.CheckNow(c.Ctx(), c.User(), r.ID)
	return doneUnless(err, c, paths.Resource(r.ID), "done.site_checked")
}
