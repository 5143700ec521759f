package harvests

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Definition is what a curator fills in.
type Definition struct {
	Name        string `form:"name" validate:"required,line,max=200"`
	Kind        Kind   `form:"kind" validate:"oneof=selective thematic domain"`
	AllAccepted bool   `form:"all_accepted"`
	// Resources are named by their address or title.
	Resources []string         `form:"resources" validate:"max=1000,dive,line"`
	Scope     weburl.ScopeKind `form:"scope" validate:"omitempty,oneof=page prefix host domain"`

	Engine       crawl.Engine `form:"engine"`
	MaxHops      int          `form:"max_hops" validate:"min=0,max=1000000"`
	MaxDocuments int64        `form:"max_documents" validate:"min=1,max=1000000000"`
	DelaySeconds float64      `form:"delay" validate:"min=0,max=3600"`
	Robots       crawl.Robots `form:"robots" validate:"oneof=obey ignore"`
	Version      int64        `form:"version"`
}

// NewDefinition starts a selective harvest with these settings.
func NewDefinition(s crawl.Settings) Definition {
	return Definition{
		Kind: Selective, Engine: s.Engine, MaxHops: s.MaxHops, MaxDocuments: s.MaxDocuments,
		DelaySeconds: s.Delay.Seconds(), Robots: s.Robots,
	}
}

// Definition gives the harvest for editing, with its chosen resources.
func (h Harvest) Definition(chosen []resources.Resource) Definition {
	in := NewDefinition(h.Settings)
	in.Name, in.Kind, in.AllAccepted = h.Name, h.Kind, h.AllAccepted
	in.Scope, in.Version = h.Scope, h.Version
	in.Resources = postgres.Map(chosen, func(r resources.Resource) string {
		return r.Seed.URL.String()
	})
	return in
}

// plan is a harvest with its chosen resources at hand.
type plan struct {
	Harvest
	chosen []resources.Resource
}

// apply gives h as the definition wants it, or what is wrong with that.
func (d *Desk) apply(ctx context.Context, h Harvest, in Definition, listed bool) (plan, error) {
	problems := fault.Check(in)
	if d.backends[in.Engine] == nil {
		problems.Add("engine", "not_a_choice", string(crawl.Native))
	}
	p := plan{Harvest: h}
	p.Name, p.AllAccepted, p.Scope = in.Name, in.AllAccepted, in.Scope
	p.Settings.Engine, p.Settings.Robots = in.Engine, in.Robots
	p.Settings.MaxHops, p.Settings.MaxDocuments = in.MaxHops, in.MaxDocuments
	p.Settings.Delay = time.Duration(in.DelaySeconds * float64(time.Second)).Round(time.Microsecond)
	if _, tooMany := problems["resources"]; !tooMany && !in.AllAccepted {
		if err := d.choose(ctx, &p, in.Resources, problems); err != nil {
			return plan{}, err
		}
		if len(p.chosen) == 0 && !listed {
			problems.Add("resources", "choose_one")
		}
	}
	return p, problems.Err()
}

func (d *Desk) choose(ctx context.Context, p *plan, names []string, problems fault.Invalid) error {
	for _, name := range names {
		if name == "" { // The picker's own field.
			continue
		}
		r, err := d.resources.Named(ctx, name)
		switch {
		case errors.Is(err, fault.ErrNotFound):
			problems.Add("resources", "unknown_resource", name)
		case err != nil:
			return err
		case r.Selection != resources.Accepted && !slices.Contains(p.Chosen, r.ID):
			problems.Add("resources", "resource_not_accepted", r.Title)
		case !slices.ContainsFunc(p.chosen, func(c resources.Resource) bool { return c.ID == r.ID }):
			p.chosen = append(p.chosen, r)
		}
	}
	return nil
}

func (p plan) fields() audit.Fields {
	titles := postgres.Map(p.chosen, func(r resources.Resource) string { return r.Title })
	slices.Sort(titles)
	return audit.Fields{
		{"name", p.Name},
		{"kind", string(p.Kind)},
		{"all_accepted", strconv.FormatBool(p.AllAccepted)},
		{"resources", strings.Join(titles, "\n")},
		{"scope", string(p.Scope)},
		{"max_documents", strconv.FormatInt(p.Settings.MaxDocuments, 10)},
		{"max_hops", strconv.Itoa(p.Settings.MaxHops)},
		{"delay", strconv.FormatFloat(p.Settings.Delay.Seconds(), 'f', -1, 64)},
		{"robots", string(p.Settings.Robots)},
	}
}
