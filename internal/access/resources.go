package access

import (
	"context"

	"github.com/waadmin/waadmin/internal/fault"
)

// PublicResources gives the IDs of the resources whose main seed is public today.
func (d *Desk) PublicResources(ctx context.Context) (ids []int64, err error) {
	defer fault.Wrap(&err, "find public resources")
	seeds, err := d.contracts.SeedsInForce(ctx)
	if err != nil {
		return nil, err
	}
	for _, s := range seeds {
		decision := Decision{Level: Public}
		if !s.Plain {
			if decision, err = d.Decide(ctx, Capture{URL: s.URL}); err != nil {
				return nil, err
			}
		}
		if decision.Level == Public {
			ids = append(ids, s.ResourceID)
		}
	}
	return ids, nil
}
