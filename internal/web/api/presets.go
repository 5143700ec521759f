package api

import (
	"context"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Preset is named crawl settings. A limit that is null or 0 is none, or the default.
type Preset struct {
	ID       int64        `json:"id" readOnly:"true"`
	Name     string       `json:"name"`
	UsualFor string       `json:"usual_for,omitempty" readOnly:"true"`
	Engine   crawl.Engine `json:"engine" enum:"native,browser,mixed,heritrix,browsertrix"`
	Limits
	MaxMinutes       *float64   `json:"max_minutes"`
	FileMegabytes    *float64   `json:"file_megabytes"`
	RunDocuments     *int64     `json:"run_documents"`
	RunGigabytes     *float64   `json:"run_gigabytes"`
	RunHours         *float64   `json:"run_hours"`
	PerAddress       *int64     `json:"per_address" doc:"Connections to one IP address."`
	Bandwidth        *float64   `json:"bandwidth" doc:"Megabytes a second, for each job."`
	ExtraHops        *int64     `json:"extra_hops"`
	LinkKeywords     []string   `json:"link_keywords"`
	SameServer       bool       `json:"same_server"`
	Conditional      bool       `json:"conditional"`
	OnlyContracted   bool       `json:"only_contracted"`
	Include          []string   `json:"include"`
	Exclude          []string   `json:"exclude"`
	Overrides        []Override `json:"overrides" maxItems:"1000"`
	Profile          int64      `json:"profile,omitempty"`
	BlockAdverts     bool       `json:"block_adverts"`
	Tabs             *int64     `json:"tabs"`
	PageSeconds      *float64   `json:"page_seconds"`
	BehaviourSeconds *float64   `json:"behaviour_seconds"`
	Without          []string   `json:"without" doc:"Built-in behaviours to leave out."`
}

// Override gives a domain or a seed limits of its own.
type Override struct {
	URL string `json:"url"`
	Limits
}

func presetOf(p harvests.Preset) Preset {
	d, whole, decimal := p.Details(), numberOf[int64], numberOf[float64]
	return Preset{
		ID: p.ID, Name: p.Name, UsualFor: string(p.UsualFor), Engine: p.Engine,
		Limits: limitsOf(d.TypedLimits), MaxMinutes: decimal(d.MaxMinutes),
		FileMegabytes: decimal(d.FileMegabytes), RunDocuments: whole(d.RunDocuments),
		RunGigabytes: decimal(d.RunGigabytes), RunHours: decimal(d.RunHours),
		PerAddress: whole(d.PerAddress), Bandwidth: decimal(d.Bandwidth),
		ExtraHops: whole(d.ExtraHops), LinkKeywords: some(p.Keywords), SameServer: d.SameServer,
		Conditional: d.Conditional, OnlyContracted: d.OnlyContracted,
		Include: some(p.Include), Exclude: some(p.Exclude),
		Overrides: postgres.Map(d.Overrides, func(o harvests.TypedOverride) Override {
			return Override{o.URL, limitsOf(o.TypedLimits)}
		}),
		Profile: d.Profile, BlockAdverts: d.BlockAdverts, Tabs: whole(d.Tabs),
		PageSeconds: decimal(d.PageSeconds), BehaviourSeconds: decimal(d.BehaviourSeconds),
		Without: some(d.Without),
	}
}

func (a *api) savePreset(
	ctx context.Context, by accounts.User, old harvests.Preset, in Preset,
) (int64, error) {
	return a.Harvests.SavePreset(ctx, by, old, harvests.PresetDetails{
		Name: in.Name, Engine: in.Engine, TypedLimits: in.typed(), MaxMinutes: typed(in.MaxMinutes),
		FileMegabytes: typed(in.FileMegabytes), RunDocuments: typed(in.RunDocuments),
		RunGigabytes: typed(in.RunGigabytes), RunHours: typed(in.RunHours),
		PerAddress: typed(in.PerAddress), Bandwidth: typed(in.Bandwidth),
		ExtraHops: typed(in.ExtraHops), Keywords: strings.Join(in.LinkKeywords, ", "),
		SameServer:  in.SameServer,
		Conditional: in.Conditional, OnlyContracted: in.OnlyContracted,
		Include: joined(in.Include), Exclude: joined(in.Exclude),
		Overrides: postgres.Map(in.Overrides, func(o Override) harvests.TypedOverride {
			return harvests.TypedOverride{URL: o.URL, TypedLimits: o.typed()}
		}),
		Profile: in.Profile, BlockAdverts: in.BlockAdverts,
		TypedBrowsing: harvests.TypedBrowsing{
			Tabs: typed(in.Tabs), PageSeconds: typed(in.PageSeconds),
			BehaviourSeconds: typed(in.BehaviourSeconds), Without: in.Without,
		},
		Version: old.Version,
	})
}

// Question tries an address against a preset.
type Question struct {
	Seed  string `json:"seed" required:"true"`
	URL   string `json:"url"`
	Crawl bool   `json:"crawl" doc:"Also make a small crawl, which is not kept."`
}

// Trial answers it.
type Trial struct {
	Taken   bool   `json:"taken"`
	Verdict string `json:"verdict"`
	Rule    string `json:"rule,omitempty"`
	Lines   []Line `json:"lines"`
}

// Engine is a crawler as a worker sees it.
type Engine struct {
	Engine   string    `json:"engine"`
	Name     string    `json:"name"`
	Version  string    `json:"version"`
	Worker   string    `json:"worker"`
	SeenAt   time.Time `json:"seen_at"`
	Trouble  string    `json:"trouble,omitempty"`
	Jobs     int       `json:"jobs"`
	Capacity int       `json:"capacity"`
}

func (a *api) presetOperations() {
	k := kind[harvests.Preset, Preset]{
		api: a, path: "/presets", name: "a preset", find: a.Harvests.Preset, show: plainly(presetOf),
		version: func(p harvests.Preset) int64 { return p.Version },
	}
	k.all(on("GET /presets", accounts.View, "List presets"), a.Harvests.Presets)
	k.readable(accounts.View)
	k.writable(accounts.Harvest, a.savePreset)
	k.deletable(accounts.Harvest, a.Harvests.DeletePreset)
	ask(a, k.at("POST trial", accounts.Harvest, "Try an address against it"), func(
		ctx context.Context, by accounts.User, in *action[Question],
	) (Trial, error) {
		p, err := k.target(ctx, in.Target)
		if err != nil {
			return Trial{}, err
		}
		got, err := a.Harvests.Try(ctx, by, p, harvests.Question(in.Body))
		return Trial{got.Taken, got.Verdict, got.Rule, postgres.Map(got.Lines, lineOf)}, err
	})
	ask(a, on("GET /engines", accounts.View, "List the engines and their health"), func(
		ctx context.Context, _ accounts.User, _ *none,
	) (Page[Engine], error) {
		all, err := a.Harvests.Engines(ctx)
		return wholeOf(all, func(e harvests.Engine) Engine {
			return Engine{
				string(e.Engine), e.Name, e.Version, e.Worker, e.SeenAt, e.Trouble, e.Jobs, e.Capacity,
			}
		}), err
	})
}
