package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/accountviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

type keyringHandler func(web.Context, accountviews.Keyring) error

func (s *site) tokenRoutes(r *web.Router) {
	mine := func(h keyringHandler) web.Handler {
		return func(c web.Context) error {
			return h(c, accountviews.Keyring{Owner: c.User(), Path: paths.MyTokens})
		}
	}
	theirs := func(h keyringHandler) web.Handler {
		return withID(s.Accounts.User, func(c web.Context, u accounts.User) error {
			return h(c, accountviews.Keyring{Owner: u, Path: paths.Tokens(u.ID)})
		})
	}
	r.Form(paths.MyTokens, accounts.View, mine(s.tokens))
	r.Post(paths.MyTokens+"/:token/revoke", accounts.View, mine(s.revokeToken))
	r.Form("/users/:id/tokens", accounts.ManageAccounts, theirs(s.tokens))
	r.Post("/users/:id/tokens/:token/revoke", accounts.ManageAccounts, theirs(s.revokeToken))
}

func (s *site) tokens(c web.Context, k accountviews.Keyring) error {
	return formPage[accounts.TokenDetails]{
		initial: accounts.TokenDetails{Life: "90d"},
		show: func(f ui.Form, _ accounts.TokenDetails) (_ templ.Component, err error) {
			k.Tokens, err = s.Accounts.Tokens(c.Ctx(), c.User(), k.Owner.ID)
			return accountviews.Tokens(k, f), err
		},
		save: func(in accounts.TokenDetails) error {
			token, err := s.Accounts.CreateToken(c.Ctx(), c.User(), k.Owner.ID, in)
			if err != nil {
				return err
			}
			return c.Show(accountviews.NewToken(k, token))
		},
	}.serve(c)
}

func (s *site) revokeToken(c web.Context, k accountviews.Keyring) error {
	err := s.Accounts.RevokeToken(c.Ctx(), c.User(), k.Owner.ID, c.ID("token"))
	return doneUnless(err, c, k.Path, "done.token_revoked")
}
