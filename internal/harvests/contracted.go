package harvests

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
)

// withContracts leaves the other seeds for the day on which theirs is signed.
func (d *Desk) withContracts(ctx context.Context, seeds []seed) (kept []seed, _ error) {
	urls, err := postgres.TryMap(seeds, seed.address)
	if err != nil {
		return nil, err
	}
	rules, err := d.access.RulesOfAll(ctx, urls)
	for i, r := range rules {
		if contracted(r) {
			kept = append(kept, seeds[i])
		}
	}
	return kept, err
}

func contracted(r access.Rules) bool {
	return slices.ContainsFunc(r.Contracts, func(c contracts.Contract) bool {
		return c.Status == contracts.InForce && !c.Excludes(r.URL)
	})
}
