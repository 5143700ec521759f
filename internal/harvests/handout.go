package harvests

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// SeedsOfHarvest gives an outside crawler the addresses at which a run would start today.
func (d *Desk) SeedsOfHarvest(
	ctx context.Context, by accounts.User, id int64,
) (_ []string, err error) {
	defer fault.Wrap(&err, "list seeds of harvest %d", id)
	h, err := d.Harvest(ctx, id)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return nil, err
	}
	w, err := d.wanted(ctx, d.pool, h, false)
	if err != nil {
		return nil, err
	}
	return d.handOut(ctx, w.seeds, h.Policy())
}

// SeedsOfRun gives an outside crawler the addresses that a run has frozen.
func (d *Desk) SeedsOfRun(ctx context.Context, by accounts.User, id int64) (_ []string, err error) {
	defer fault.Wrap(&err, "list seeds of run %d", id)
	run, err := d.Run(ctx, id)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return nil, err
	}
	var seeds []seed
	err = d.EachResult(ctx, id, func(r Result) error {
		seeds = append(seeds, seed{URL: r.Seed.String()})
		return nil
	})
	if err != nil {
		return nil, err
	}
	run.Exclude = slices.Concat(run.Exclude, run.Exclusions)
	return d.handOut(ctx, seeds, run.Policy)
}

// handOut leaves out what our own crawlers would not start on, since another
// knows neither who asked not to be crawled nor who has a contract.
func (d *Desk) handOut(ctx context.Context, seeds []seed, p Policy) (kept []string, _ error) {
	settings, err := d.Settings(ctx)
	if err != nil {
		return nil, err
	}
	never, err := crawl.ParseRules(settings.bind(p.Settings).Excluded())
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(seeds, seedBatch) {
		if p.OnlyContracted {
			if batch, err = d.withContracts(ctx, batch); err != nil {
				return nil, err
			}
		}
		urls, err := postgres.TryMap(batch, seed.address)
		if err != nil {
			return nil, err
		}
		urls = slices.DeleteFunc(urls, func(u weburl.URL) bool { return never.Match(u) != "" })
		kept = append(kept, postgres.Map(urls, weburl.URL.String)...)
	}
	slices.Sort(kept)
	return slices.Compact(kept), nil
}

// SeedsNeed is the permission to see the run's seeds. A registrar's list is private.
func (r Run) SeedsNeed() accounts.Permission {
	if r.Kind == Domain {
		return accounts.Harvest
	}
	return accounts.View
}
