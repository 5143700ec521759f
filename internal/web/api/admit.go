package api

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
)

// admit lets in the bearer of a token whose user holds the permission. It runs before
// anything of the request is read. A browser's session counts for nothing here.
func (a *api) admit(needs accounts.Permission) func(huma.Context, func(huma.Context)) {
	return func(h huma.Context, next func(huma.Context)) {
		x := exchangeOf(h.Context())
		user, err := a.Accounts.TokenUser(x.Ctx(), tokenOf(x.Request()))
		if errors.Is(err, fault.ErrNotFound) {
			err = challenge(x.Context)
		} else if err == nil {
			err = cmp.Or(x.Identify(user), user.May(needs))
		}
		if err != nil {
			x.failure = x.refuse(err)
			return
		}
		next(h)
	}
}

func isWASAPI(req *http.Request) bool { return strings.HasPrefix(req.URL.Path, wasapiPrefix) }

// tokenOf also takes what WASAPI's clients send: the scheme "Token", or a password.
func tokenOf(req *http.Request) string {
	if _, password, given := req.BasicAuth(); given && isWASAPI(req) {
		return password
	}
	scheme, token, _ := strings.Cut(req.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") || strings.EqualFold(scheme, "Token") {
		return strings.TrimSpace(token)
	}
	return ""
}

func challenge(c web.Context) error {
	scheme := "Bearer"
	if isWASAPI(c.Request()) {
		scheme = "Basic" // Some clients send a password only when they are asked for one.
	}
	c.Response().Header().Set("WWW-Authenticate", scheme+` realm="waadmin"`)
	return refusal(http.StatusUnauthorized, "no_token",
		"send a token that has not expired or been revoked, as Authorization: Bearer TOKEN")
}
