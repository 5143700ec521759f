package web

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

// HistoryFor is the one way to an object's history, since some of it is not for all.
func (config Config) HistoryFor(
	ctx context.Context, by accounts.User, o audit.Object, after int64,
) (page postgres.Page[audit.Entry], err error) {
	needs := map[audit.Kind]accounts.Permission{
		audit.User: accounts.ManageAccounts, audit.Letter: accounts.Correspond,
		audit.Jobs: accounts.Keep,
	}
	if err := by.May(cmp.Or(needs[o.Kind], accounts.View)); err != nil {
		return page, err
	}
	page, err = config.History.Of(ctx, o, after)
	switch {
	case err == nil && o.Kind == audit.Resource:
		err = config.Resources.Veil(ctx, by, o.ID, page.Items)
	case o.Kind == audit.HarvestSettings && !by.Can(accounts.Configure):
		harvests.VeilNotices(page.Items)
	}
	return page, err
}
