package staff

import (
	"errors"
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
)

// metrics takes a token, and no session: it is for Prometheus.
func (s *site) metrics(c web.Context) error {
	const needs = "send the token of an operator or an administrator: Authorization: Bearer TOKEN\n"
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	user, err := s.Accounts.TokenUser(c.Ctx(), strings.TrimSpace(token))
	switch {
	case !strings.EqualFold(scheme, "Bearer"), errors.Is(err, fault.ErrNotFound):
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		return c.String(http.StatusUnauthorized, needs)
	case err != nil:
		return err
	case !user.Can(accounts.Keep):
		return c.String(http.StatusForbidden, needs)
	}
	if err := c.Identify(user); err != nil {
		return err
	}
	handler, err := s.Metrics.Scrape(c.Ctx())
	if err != nil {
		return err
	}
	return web.Plain(handler)(c)
}
