package harvests

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Mending is how a result's seed is to be taken again. What is zero stays as the harvest has it.
type Mending struct {
	// Patch fetches only these addresses.
	Patch  []crawl.Wanted
	Engine crawl.Engine
	Seed   weburl.Scope
	// Limit is the one to raise.
	Limit crawl.Stop
}

// raiseBy is how many times as high a raised limit is.
const raiseBy = 4

// StartMending starts a run of one seed beside the harvest's own runs, and calls then in the
// same transaction.
func (d *Desk) StartMending(
	ctx context.Context, by accounts.User, r Result, m Mending, then func(pgx.Tx, Run) error,
) (err error) {
	defer fault.Wrap(&err, "mend result %d", r.ID)
	old, err := d.Run(ctx, r.RunID)
	if err != nil {
		return err
	}
	scope := cmp.Or(m.Seed, weburl.Scope{Kind: r.Scope, URL: r.Seed})
	policy, err := d.mendingPolicy(ctx, old, scope.URL, m)
	if err != nil {
		return err
	}
	o := order{by: by.Actor(), purpose: Mend, follows: old.ID, seeds: []seed{
		{scope.URL.String(), string(scope.Kind), scope.URL.Key(), scope.URL.Site(), r.ResourceID},
	}}
	if len(m.Patch) > 0 {
		// It is a part of the result that it mends, and no capture of the resource.
		o.purpose, o.seeds[0].ResourceID = Patch, 0
	}
	return d.change(ctx, by, old.HarvestID, func(tx pgx.Tx, h Harvest) error {
		h.Preset.Policy, h.Limits = policy, crawl.Limits{}
		run, err := d.freeze(ctx, tx, h, o)
		if err == nil && m.Limit != "" && h.Kind != Domain {
			err = d.keepLimits(ctx, tx, by, h.Preset.ID, scope, m.Limit, policy.Settings)
		}
		if err != nil {
			return err
		}
		return then(tx, run)
	})
}

// mendingPolicy starts from the run that is mended, so that one mend builds on another.
func (d *Desk) mendingPolicy(
	ctx context.Context, old Run, u weburl.URL, m Mending,
) (Policy, error) {
	p := old.Policy
	p.Settings = p.For(u)
	p.Overrides, p.Patch, p.RunDocuments, p.RunBytes, p.RunTime = nil, m.Patch, 0, 0, 0
	if p.Engine = cmp.Or(m.Engine, p.Engine); p.Engine == crawl.Hand {
		p.Engine, p.Robots, p.Delay = crawl.Browser, crawl.Obey, crawl.DefaultSettings().Delay
	}
	switch m.Limit {
	case crawl.DocumentLimit:
		p.MaxDocuments = min(raiseBy*p.MaxDocuments, 1e9)
	case crawl.HopLimit:
		p.MaxHops = min(max(raiseBy*p.MaxHops, 1), 1e6)
	case crawl.ByteLimit:
		p.MaxBytes *= raiseBy
	case crawl.TimeLimit:
		p.MaxTime *= raiseBy
	case crawl.Truncated:
		if p.Engine != crawl.Browsertrix {
			p.MaxFileBytes *= raiseBy
		}
	}
	if len(m.Patch) > 0 {
		p.Engine, p.MaxHops, p.MaxBytes, p.MaxTime = crawl.Native, 0, 0, 0
		p.MaxDocuments = crawl.DefaultSettings().MaxDocuments
	}
	suits, err := d.nameProfile(ctx, &p)
	if !suits {
		p.ProfileID, p.Profile = 0, ""
	}
	return p, err
}

// keepLimits gives the preset an override, so that the next run does not stop there again.
func (d *Desk) keepLimits(
	ctx context.Context, tx pgx.Tx, by accounts.User, presetID int64, scope weburl.Scope,
	limit crawl.Stop, raised crawl.Settings,
) error {
	old, err := d.Preset(ctx, presetID)
	if err != nil {
		return err
	}
	p := old
	own := TypedOverride{URL: scope.URL.String()}.read(fault.Invalid{}, "")
	p.Overrides = slices.DeleteFunc(slices.Clone(old.Overrides), func(o crawl.Override) bool {
		if o.Scope == own.Scope {
			own = o
		}
		return o.Scope == own.Scope
	})
	switch limit {
	case crawl.DocumentLimit:
		own.MaxDocuments = &raised.MaxDocuments
	case crawl.HopLimit:
		own.MaxHops = &raised.MaxHops
	case crawl.ByteLimit:
		own.MaxBytes = &raised.MaxBytes
	default:
		return nil
	}
	p.Overrides = append(p.Overrides, own)
	return d.updatePreset(ctx, tx, by, old, p)
}

// AddTrap puts a rule on the list of traps that no crawl follows.
func (d *Desk) AddTrap(ctx context.Context, by accounts.User, rule string) error {
	s, err := d.Settings(ctx)
	if err != nil || slices.Contains(ruleLines(s.Traps), rule) {
		return err
	}
	s.Traps = strings.TrimSpace(s.Traps + "\n" + rule)
	return d.SaveLists(ctx, by, s.Lists)
}
