package staff

import (
	"cmp"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/accessviews"
	"github.com/waadmin/waadmin/views/ui"
)

const (
	explainedCaptures = 20
	shownLosses       = 200
)

func (s *site) accessRoutes(r *web.Router) {
	r.Get("/access", accounts.View, s.explain)
	r.Get("/access/acl", accounts.View, s.showACL)
	r.Get("/access/acl/file", accounts.View, s.SendACL)
	r.Get("/takedowns", accounts.View, s.listTakedowns)
	r.Form("/takedowns/new", accounts.Contract, s.takeDown)
	r.Get("/takedowns/:id", accounts.View, s.takedownPage)
	r.Post("/takedowns/:id", accounts.Contract, s.takedownPage)
	r.Form("/takedowns/:id/preview", accounts.SeeBlocked, s.previewBlocked)
}

func (s *site) explain(c web.Context) (err error) {
	e := accessviews.Explanation{Form: ui.Form{Values: c.QueryParams(), Problems: fault.Invalid{}}}
	if c.Query("url") == "" {
		return c.Show(accessviews.Explain(e))
	}
	page, _ := e.Form.Problems.Scope("url", c.Query("url"), weburl.Page)
	e.At = s.captureTime(e.Form.Problems, c.Query("at"))
	if e.Form.Failed() {
		return c.Show(accessviews.Explain(e))
	}
	if e.Rules, err = s.Access.Rules(c.Ctx(), page.URL); err != nil {
		return err
	}
	captures, err := s.Archive.Captures(c.Ctx(), page.URL, time.Time{}, explainedCaptures)
	if err != nil {
		return err
	}
	if e.Captures, err = s.Access.List(c.Ctx(), captures); err != nil {
		return err
	}
	return c.Show(accessviews.Explain(e))
}

// captureTime reads a moment or a day. Empty text is now.
func (s *site) captureTime(problems fault.Invalid, typed string) time.Time {
	if at, err := time.Parse(time.RFC3339, typed); err == nil {
		return at
	}
	return *cmp.Or(s.Clock.StartOf(problems.Date("at", typed)), new(s.Clock.Now()))
}

func (s *site) showACL(c web.Context) error {
	all, err := s.Contracts.List(c.Ctx(), contracts.Filter{}, 0)
	if err != nil {
		return err
	}
	if all.Total >= postgres.Many && c.Query("check") == "" {
		return c.Show(accessviews.UncheckedACL())
	}
	file, err := s.Access.ACL(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(accessviews.ACL(file.Losses[:min(len(file.Losses), shownLosses)], len(file.Losses)))
}
