package staff

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/homeviews"
)

const latestOnHome = 8

func (s *site) home(c web.Context) error {
	var o homeviews.Overview
	err := atOnce(
		into(&o.Queues, func() ([]homeviews.Queue, error) { return s.queuesOf(c) }),
		func() error { return s.loadOwnWork(c, &o) },
	)
	if err == nil {
		err = s.loadFigures(c.Ctx(), &o)
	}
	if err != nil {
		return err
	}
	return c.Show(homeviews.Home(o))
}

// loadOwnWork adds what waits for the visitor's roles, besides the queues of resources.
func (s *site) loadOwnWork(c web.Context, o *homeviews.Overview) (err error) {
	ctx, user := c.Ctx(), c.User()
	if user.Can(accounts.Select) {
		o.Inbox, err = s.Resources.Inbox(ctx, resources.Waiting, 0)
	}
	if err == nil && user.Can(accounts.Contract) {
		o.Contracts, err = s.contractQueues(c, contracts.Unanswered, contracts.EndingSoon)
	}
	if err == nil && desk.ToCheck.Mine(ctx) {
		o.Unchecked, err = s.Quality.List(ctx, user, qa.Filter{}, 0)
	}
	if err == nil && user.Can(accounts.Keep) {
		o.Checks, err = s.Fixity.Current(ctx)
	}
	if err == nil && user.Can(accounts.Harvest) {
		o.Profiles, err = s.Browsing.Profiles(ctx)
	}
	return err
}

func (s *site) loadFigures(ctx context.Context, o *homeviews.Overview) error {
	running, err := s.Harvests.Runs(ctx, harvests.RunFilter{Unfinished: true}, 0)
	if o.Running = running.Items; err != nil {
		return err
	}
	if o.Counts, err = s.Resources.Counts(ctx); err != nil {
		return err
	}
	if o.Totals, err = s.Archive.Totals(ctx); err != nil {
		return err
	}
	o.Latest, err = s.History.Latest(ctx, latestOnHome)
	return err
}
