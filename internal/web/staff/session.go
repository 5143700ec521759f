package staff

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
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
	back, target := c.Request().RequestURI, "/sign-in"
	if c.Request().Method == http.MethodPost {
		back = strings.TrimPrefix(c.Request().Referer(), c.Visit().Sites.Staff)
	}
	if back = web.LocalPath(back); back != "/" {
		target = paths.With(target, "next", back)
	}
	if isHTMX(c) {
		c.Response().Header().Set("Hx-Redirect", target)
		return c.NoContent(http.StatusUnauthorized)
	}
	return c.SeeOther(target)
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
