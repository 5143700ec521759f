package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/accountviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) userRoutes(r *web.Router) {
	r.Get("/users", accounts.ManageAccounts, s.listUsers)
	r.Form("/users/new", accounts.ManageAccounts, s.inviteUser)
	r.Form("/users/:id", accounts.ManageAccounts, s.editUser)
	r.Post("/users/:id/link", accounts.ManageAccounts, s.makeResetLink)
}

func (s *site) listUsers(c web.Context) error {
	page, err := s.Accounts.Users(c.Ctx(), c.After())
	if err != nil {
		return err
	}
	return c.Show(accountviews.List(page))
}

func (s *site) inviteUser(c web.Context) error {
	return formPage[accounts.Details]{
		show: simply[accounts.Details](accountviews.Invite),
		save: func(in accounts.Details) error {
			link, err := s.Accounts.Invite(c.Ctx(), c.User(), in)
			if err != nil {
				return err
			}
			return c.Show(accountviews.Link(link, s.Provider != nil))
		},
	}.serve(c)
}

func (s *site) editUser(c web.Context) error {
	u, err := s.Accounts.User(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[accounts.Details]{
		initial: u.Details(),
		show: func(f ui.Form, _ accounts.Details) (templ.Component, error) {
			history, err := s.historyOf(c, u.Object())
			return accountviews.Edit(u, f, history), err
		},
		save: func(in accounts.Details) error {
			if err := s.Accounts.Edit(c.Ctx(), c.User(), u.ID, in); err != nil {
				return err
			}
			return done(c, paths.User(u.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) makeResetLink(c web.Context) error {
	link, err := s.Accounts.ResetLink(c.Ctx(), c.User(), c.ID("id"))
	if err != nil {
		return err
	}
	return c.Show(accountviews.Link(link, s.Provider != nil))
}
