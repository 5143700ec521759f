package staff

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
)

func sessionOf(c web.Context) accounts.Session { return accounts.Session(c.Recall("session")) }

func keepSession(c web.Context, session accounts.Session) {
	c.Remember("session", string(session), accounts.SessionLife)
}

// admit lets in a signed-in user who holds the permission.
func (s *site) admit(c web.Context, needs accounts.Permission, next web.Handler) error {
	user, err := s.Accounts.SessionUser(c.Ctx(), sessionOf(c))
	if errors.Is(err, fault.ErrNotFound) {
		return askToSignIn(c)
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(c.Identify(user), user.May(needs)); err != nil {
		return err
	}
	if key := c.Recall("done"); strings.HasPrefix(key, "done.") && texts.Has(key) && !isHTMX(c) {
		c.Visit().Done = key
		c.Remember("done", "", 0)
	}
	return next(c)
}

func isHTMX(c web.Context) bool { return c.Request().Header.Get("Hx-Request") != "" }

func askToSignIn(c web.Context) error {
	if offered, err := offerToResend(c); offered {
		return err
	}
	target := "/sign-in"
	if back := pageToReturnTo(c); back != "/" {
		target = paths.With(target, "next", back)
	}
	if isHTMX(c) {
		// Nobody asked to leave the page, and it may hold what they are typing.
		return c.ShowAs(http.StatusUnauthorized, desk.SignedOut(target))
	}
	return c.SeeOther(target)
}

// pageToReturnTo is the page that a request asks for, or else the one that sent it.
func pageToReturnTo(c web.Context) string {
	address := c.Request().RequestURI
	if isHTMX(c) || c.Request().Method == http.MethodPost {
		address = c.Request().Referer()
	}
	page, err := url.Parse(address)
	if err != nil {
		return "/"
	}
	return web.LocalPath(page.RequestURI())
}

// done goes to the next page, which confirms the action with the text of key.
func done(c web.Context, path, key string) error {
	c.Remember("done", key, time.Minute)
	return c.SeeOther(path)
}

// doneUnless is done for an action that may have failed.
func doneUnless(err error, c web.Context, path, key string) error {
	if err != nil {
		return err
	}
	return done(c, path, key)
}
