package staff

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/seederviews"
)

func (s *site) seederRoutes(r *web.Router) {
	r.Get(seederviews.Path, accounts.View, s.listDisagreements)
	r.Post(seederviews.Path+"/:id/settle", accounts.Contract, s.settleDisagreement(true))
	r.Post(seederviews.Path+"/:id/reopen", accounts.Contract, s.settleDisagreement(false))
}

func (s *site) listDisagreements(c web.Context) error {
	f := seeder.Filter{Kind: seeder.Kind(c.Query("kind"))}
	if f.Kind == seederviews.Settled {
		f = seeder.Filter{Settled: true}
	}
	page, err := s.Seeder.Disagreements(c.Ctx(), f, c.After())
	if err != nil {
		return err
	}
	counts, err := s.Seeder.Counts(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(seederviews.Disagreements(page, counts))
}

// settleDisagreement leads back to the same part of the list.
func (s *site) settleDisagreement(settled bool) web.Handler {
	return func(c web.Context) error {
		err := s.Seeder.Settle(c.Ctx(), c.User(), c.ID("id"), settled)
		back := strings.TrimSuffix(seederviews.Path+"?"+c.QueryParams().Encode(), "?")
		return doneUnless(err, c, back, "done.saved")
	}
}

// disagreementNotice leads from the contracts to the list. It is empty where there is none.
func (s *site) disagreementNotice(c web.Context) (templ.Component, error) {
	counts, err := s.Seeder.Counts(c.Ctx())
	return seederviews.Notice(counts), err
}
