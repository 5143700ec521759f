package qa

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

// ItemFor is Item that keeps the seeds of a registrar's list from those who do not harvest.
func (d *Desk) ItemFor(ctx context.Context, by accounts.User, id int64) (Item, error) {
	item, err := d.Item(ctx, id)
	if err == nil && item.Private {
		err = by.May(accounts.Harvest)
	}
	if err != nil {
		return Item{}, err
	}
	return item, nil
}

// AssessPage is Assess for a page, unless loading that has failed.
func (d *Desk) AssessPage(
	ctx context.Context, page postgres.Page[harvests.Result], err error,
) (assessed postgres.Page[Item], _ error) {
	if err != nil {
		return assessed, err
	}
	assessed.Next, assessed.Total = page.Next, page.Total
	assessed.Items, err = d.Assess(ctx, page.Items)
	return assessed, err
}
