package access

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ACL gives today's rules as a file for pywb. It knows nothing of later days:
// a contract that ends tomorrow is open in it.
func (d *Desk) ACL(ctx context.Context) (file acl.File, err error) {
	defer fault.Wrap(&err, "export the rules of access")
	// pywb cannot tell a capture that was made with a profile, so its whole host stays closed.
	profiled, err := d.archive.ProfiledHosts(ctx)
	if err != nil {
		return file, err
	}
	var grants []acl.Grant
	err = d.contracts.Each(ctx, contracts.Filter{}, func(c contracts.Contract) error {
		before, opens := d.opensBefore(c)
		if !opens {
			return nil
		}
		scopes, err := d.contracts.Reach(ctx, c)
		for _, host := range profiled {
			if !c.OpensProfiled && slices.ContainsFunc(scopes, func(s weburl.Scope) bool {
				return s.Contains(host) || host.Contains(s)
			}) {
				c.Exclusions = append(c.Exclusions, host)
			}
		}
		grants = append(grants, acl.Grant{
			Name: c.Label(), Scopes: scopes, Exclusions: c.Exclusions, Before: before,
		})
		return err
	})
	if err != nil {
		return file, err
	}
	hidden, err := d.hiddenBlocks(ctx)
	if err != nil {
		return file, err
	}
	standing, err := d.standing(ctx)
	return acl.Make(grants, append(hidden, postgres.Map(standing, func(t Takedown) acl.Block {
		return acl.Block{
			Name: fmt.Sprint("#", t.ID), Scope: t.Scope,
			From: d.clock.StartOf(t.From), Before: d.clock.EndOf(t.Until),
		}
	})...)), err
}

// opensBefore gives the moment before which a contract's captures are open
// today, or nil if they all are.
func (d *Desk) opensBefore(c contracts.Contract) (before *time.Time, opens bool) {
	if c.Status != contracts.InForce {
		end, keeps := c.KeptBefore(d.clock)
		if !keeps || c.Status == contracts.NotStarted {
			return nil, false
		}
		before = &end
	}
	ripe := d.clock.AddMonths(d.clock.Now(), -c.EmbargoMonths)
	if c.EmbargoMonths > 0 && (before == nil || ripe.Before(*before)) {
		before = &ripe
	}
	return before, true
}
