package staff

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/accountviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) accountRoutes(r *web.Router) {
	r.Form("/sign-in", web.Anyone, s.signIn)
	r.Form("/join/:token", web.Anyone, s.join)
	r.Post("/sign-out", accounts.View, s.signOut)
	r.Form("/account", accounts.View, s.changePassword)
}

func (s *site) signIn(c web.Context) error {
	if key := c.Query(accountviews.Refused); isRefusal(key) {
		return c.Show(accountviews.Refusal(key))
	}
	return formPage[accounts.Credentials]{
		show: func(f ui.Form, _ accounts.Credentials) (templ.Component, error) {
			return accountviews.SignIn(f, s.Provider), nil
		},
		save: func(in accounts.Credentials) error {
			in.From = c.RealIP()
			session, err := s.Accounts.SignIn(c.Ctx(), in)
			if err != nil {
				return err
			}
			keepSession(c, session)
			return c.SeeOther(web.LocalPath(c.Query("next")))
		},
	}.serve(c)
}

func (s *site) signOut(c web.Context) error {
	if err := s.Accounts.SignOut(c.Ctx(), sessionOf(c)); err != nil {
		return err
	}
	keepSession(c, "")
	return c.SeeOther("/sign-in")
}

func (s *site) join(c web.Context) error {
	owner, err := s.Accounts.LinkOwner(c.Ctx(), c.Param("token"))
	if errors.Is(err, fault.ErrNotFound) {
		return c.ShowAs(http.StatusNotFound, desk.Trouble("trouble.dead_link"))
	}
	if err != nil {
		return err
	}
	return formPage[accounts.Joining]{
		show: func(f ui.Form, _ accounts.Joining) (templ.Component, error) {
			return accountviews.Join(owner, f, s.Provider), nil
		},
		save: func(in accounts.Joining) error {
			session, err := s.Accounts.Join(c.Ctx(), c.Param("token"), in)
			if err != nil {
				return err
			}
			keepSession(c, session)
			return done(c, "/", "done.joined")
		},
	}.serve(c)
}

func (s *site) changePassword(c web.Context) error {
	return formPage[accounts.PasswordChange]{
		show: func(f ui.Form, _ accounts.PasswordChange) (templ.Component, error) {
			return accountviews.Mine(c.User(), f), nil
		},
		save: func(in accounts.PasswordChange) error {
			in.From = c.RealIP()
			session, err := s.Accounts.ChangePassword(c.Ctx(), c.User(), in)
			if err != nil {
				return err
			}
			keepSession(c, session)
			return done(c, "/account", "done.password")
		},
	}.serve(c)
}
