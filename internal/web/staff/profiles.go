package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) profileRoutes(r *web.Router) {
	of := func(h func(web.Context, browsing.Profile) error) web.Handler {
		return withID(s.Browsing.Profile, h)
	}
	r.Get("/profiles", accounts.View, s.listProfiles)
	r.Form("/profiles/new", accounts.Harvest, func(c web.Context) error {
		return s.editProfile(c, browsing.Profile{})
	})
	r.Get("/profiles/:id", accounts.View, of(s.profilePage))
	r.Post("/profiles/:id", accounts.Harvest, of(s.profilePage))
	r.Form("/profiles/:id/edit", accounts.Harvest, of(s.editProfile))
	r.Form("/profiles/:id/file", accounts.Harvest, of(s.uploadProfile))
	r.Post("/profiles/:id/delete", accounts.Harvest, of(s.deleteProfile))
}

func (s *site) listProfiles(c web.Context) error {
	list, err := s.Browsing.Profiles(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(harvestviews.Profiles(list))
}

// profilePage shows a profile, and checks it or opens a browser for it.
func (s *site) profilePage(c web.Context, p browsing.Profile) error {
	type choice struct {
		Check bool `form:"check"`
	}
	return formPage[choice]{
		show: func(f ui.Form, _ choice) (templ.Component, error) {
			history, err := s.historyOf(c, p.Object())
			return harvestviews.Profile(p, f, history), err
		},
		save: func(in choice) error {
			if in.Check {
				err := s.Browsing.Check(c.Ctx(), c.User(), p)
				return doneUnless(err, c, paths.Profile(p.ID), "done.profile_checked")
			}
			remote, err := s.Browsing.SignIn(c.Ctx(), c.User(), p)
			if err != nil {
				return err
			}
			return c.SeeOther(paths.Remote(remote.Token))
		},
	}.serve(c)
}

func (s *site) editProfile(c web.Context, p browsing.Profile) error {
	return formPage[browsing.ProfileDetails]{
		initial: p.Details(),
		rival:   s.lastChange(c, p.Object()),
		show: simply[browsing.ProfileDetails](func(f ui.Form) templ.Component {
			return harvestviews.ProfileForm(p, f)
		}),
		save: func(in browsing.ProfileDetails) error {
			id, err := s.Browsing.SaveProfile(c.Ctx(), c.User(), p, in)
			return doneUnless(err, c, paths.Profile(id), "done.saved")
		},
	}.serve(c)
}

func (s *site) uploadProfile(c web.Context, p browsing.Profile) error {
	return uploadPage{
		limit: browsing.MaxUpload,
		show:  func(f ui.Form) (templ.Component, error) { return harvestviews.ProfileFile(p, f), nil },
		save: func(file uploads.Incoming) error {
			err := s.Browsing.Upload(c.Ctx(), c.User(), p, file.Content)
			return doneUnless(err, c, paths.Profile(p.ID), "done.profile_kept")
		},
	}.serve(c)
}

func (s *site) deleteProfile(c web.Context, p browsing.Profile) error {
	return doneUnless(s.Browsing.DeleteProfile(c.Ctx(), c.User(), p), c, "/profiles", "done.removed")
}
