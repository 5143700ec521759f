package staff

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/accounts/sso"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/accountviews"
	"github.com/waadmin/waadmin/views/paths"
)

// Links lead here, not forms, which the content security policy keeps on this site.
func (s *site) ssoRoutes(r *web.Router) {
	r.Get(paths.SSO, web.Anyone, s.goToProvider)
	r.Get("/join/:token/sso", web.Anyone, s.goToProvider)
	r.Get(paths.SSOCallback, web.Anyone, s.backFromProvider)
}

func (s *site) goToProvider(c web.Context) error {
	if s.Provider == nil {
		return fault.ErrNotFound
	}
	attempt := sso.NewAttempt(c.Query("next"), c.Param("token"))
	address, err := s.Provider.Start(c.Ctx(), attempt, s.Sites.Staff+paths.SSOCallback)
	if err != nil {
		return s.refuse(c, attempt, sso.Person{}, err)
	}
	c.Remember("sso", attempt.Cookie(), sso.AttemptLife)
	return c.SeeOther(address)
}

func (s *site) backFromProvider(c web.Context) error {
	if s.Provider == nil {
		return fault.ErrNotFound
	}
	attempt, callback := sso.AttemptIn(c.Recall("sso")), s.Sites.Staff+paths.SSOCallback
	person, err := s.Provider.Finish(c.Ctx(), attempt, callback, c.QueryParams())
	// Another tab's reply leaves this attempt as it is.
	if !errors.Is(err, sso.ErrStale) {
		c.Remember("sso", "", 0)
	}
	if err != nil {
		return s.refuse(c, attempt, person, err)
	}
	session, err := s.Accounts.SignInAs(c.Ctx(), person.Identity, attempt.Link)
	if err != nil {
		return s.refuse(c, attempt, person, err)
	}
	s.Log.InfoContext(c.Ctx(), "single sign-on", "subject", person.Subject, "roles", person.Roles)
	keepSession(c, session)
	return c.SeeOther(web.LocalPath(attempt.Next))
}

type refusal struct {
	cause  error
	status int
	key    string
}

var refusals = []refusal{
	{sso.ErrProvider, http.StatusBadGateway, "trouble.sso_down"},
	{sso.ErrStale, http.StatusBadRequest, "trouble.sso_stale"},
	{sso.ErrDeclined, http.StatusForbidden, "trouble.sso_declined"},
	{accounts.ErrNoRole, http.StatusForbidden, "trouble.sso_no_role"},
	{accounts.ErrDisabled, http.StatusForbidden, "trouble.sso_disabled"},
	{accounts.ErrNameTaken, http.StatusConflict, "trouble.sso_name_taken"},
	{accounts.ErrIdentityTaken, http.StatusConflict, "trouble.sso_twice"},
	{fault.ErrNotFound, http.StatusNotFound, "trouble.dead_link"},
}

// refuse tells the user what to do, and the log what the operator needs to help them.
func (s *site) refuse(c web.Context, attempt sso.Attempt, person sso.Person, err error) error {
	for _, refusal := range refusals {
		if !errors.Is(err, refusal.cause) {
			continue
		}
		level := slog.LevelWarn
		if refusal.status >= http.StatusInternalServerError {
			level = slog.LevelError
		}
		s.Log.Log(c.Ctx(), level, "single sign-on refused",
			"error", err, "name", person.Name, "groups", person.Groups)
		// The provider's reply counts once, so a change of language needs another address to load.
		query := url.Values{accountviews.Refused: {refusal.key}}
		if attempt.Next != "" {
			query.Set("next", attempt.Next)
		}
		c.Visit().URL = &url.URL{Path: "/sign-in", RawQuery: query.Encode()}
		return c.ShowAs(refusal.status, accountviews.Refusal(refusal.key))
	}
	return err
}

func isRefusal(key string) bool {
	return slices.ContainsFunc(refusals, func(r refusal) bool { return r.key == key })
}
