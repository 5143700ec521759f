package staff

import (
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/homeviews"
)

const latestOnHome = 8

func (s *site) home(c web.Context) (err error) {
	var o homeviews.Overview
	ctx := c.Ctx()
	if o.Queues, err = s.queuesOf(c); err != nil {
		return err
	}
	if c.User().Can(accounts.Select) {
		if o.Inbox, err = s.Resources.Inbox(ctx, resources.Waiting, 0); err != nil {
			return err
		}
	}
	if c.User().Can(accounts.Contract) {
		o.Contracts, err = s.contractQueues(c, contracts.Unanswered, contracts.EndingSoon)
		if err != nil {
			return err
		}
	}
	if desk.ToCheck.Mine(ctx) {
		if o.Unchecked, err = s.Quality.List(ctx, c.User(), qa.Filter{}, 0); err != nil {
			return err
		}
	}
	running, err := s.Harvests.Runs(ctx, harvests.RunFilter{Unfinished: true}, 0)
	if err != nil {
		return err
	}
	o.Running = running.Items
	if o.Counts, err = s.Resources.Counts(ctx); err != nil {
		return err
	}
	if o.Totals, err = s.Archive.Totals(ctx); err != nil {
		return err
	}
	if c.User().Can(accounts.Keep) {
		if o.Checks, err = s.Fixity.Current(ctx); err != nil {
			return err
		}
	}
	if c.User().Can(accounts.Harvest) {
		if o.Profiles, err = s.Browsing.Profiles(ctx); err != nil {
			return err
		}
	}
	if o.Latest, err = s.History.Latest(ctx, latestOnHome); err != nil {
		return err
	}
	return c.Show(homeviews.Home(o))
}

func (s *site) search(c web.Context) error {
	f := homeviews.Findings{Query: c.Query("q")}
	lists, ctx := errgroup.WithContext(c.Ctx())
	lists.Go(into(&f.Resources, func() (resourcePage, error) {
		return s.Resources.List(ctx, resources.Filter{Query: f.Query, Order: resources.ByTitle}, 0)
	}))
	lists.Go(into(&f.Collections, func() (postgres.Page[resources.Collection], error) {
		return s.Resources.Collections(ctx, 0, f.Query, 0)
	}))
	lists.Go(into(&f.Records, func() (postgres.Page[dublincore.Record], error) {
		return s.Records.List(ctx, dublincore.Filter{Query: f.Query}, 0)
	}))
	lists.Go(into(&f.Publishers, func() (postgres.Page[contracts.Publisher], error) {
		return s.Contracts.Publishers(ctx, f.Query, 0)
	}))
	lists.Go(into(&f.Contracts, func() (postgres.Page[contracts.Contract], error) {
		return s.Contracts.List(ctx, contracts.Filter{Query: f.Query}, 0)
	}))
	if err := lists.Wait(); err != nil {
		return err
	}
	return c.Show(homeviews.Search(f))
}
