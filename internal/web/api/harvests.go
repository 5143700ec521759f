package api

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Limits bound the crawl of each seed. Null leaves one to the preset, or to the default.
type Limits struct {
	MaxDocuments *int64       `json:"max_documents"`
	MaxHops      *int64       `json:"max_hops"`
	MaxMegabytes *float64     `json:"max_megabytes"`
	Delay        *float64     `json:"delay" doc:"Seconds between two requests to a host."`
	Robots       crawl.Robots `json:"robots,omitempty" enum:"obey,ignore"`
}

func limitsOf(l harvests.TypedLimits) Limits {
	return Limits{
		numberOf[int64](l.MaxDocuments), numberOf[int64](l.MaxHops),
		numberOf[float64](l.MaxMegabytes), numberOf[float64](l.Delay), l.Robots,
	}
}

func (in Limits) typed() harvests.TypedLimits {
	return harvests.TypedLimits{
		MaxDocuments: typed(in.MaxDocuments), MaxHops: typed(in.MaxHops),
		MaxMegabytes: typed(in.MaxMegabytes), Delay: typed(in.Delay), Robots: in.Robots,
	}
}

// Harvest says which seeds are crawled, how and when.
type Harvest struct {
	ID         int64            `json:"id" readOnly:"true"`
	Name       string           `json:"name"`
	Kind       harvests.Kind    `json:"kind" enum:"selective,thematic,domain" doc:"It cannot be changed."`
	Source     harvests.Source  `json:"source" enum:"chosen,all,frequency,view,collection,list"`
	Resources  []string         `json:"resources" doc:"The chosen ones, by their main seeds."`
	View       int64            `json:"view,omitempty"`
	Collection int64            `json:"collection,omitempty"`
	Scope      weburl.ScopeKind `json:"scope,omitempty" enum:"page,prefix,host,domain"`
	Period
	Time   string       `json:"time" doc:"Such as 1:00, in the library's time zone."`
	Preset int64        `json:"preset" doc:"The default is the usual one for its kind."`
	Engine crawl.Engine `json:"engine,omitempty" enum:"native,browser,mixed,heritrix,browsertrix"`
	Limits
	Steps   []int64    `json:"steps" doc:"The document limits of a domain harvest's steps before the last."`
	Urgent  bool       `json:"urgent"`
	Notify  string     `json:"notify" doc:"E-mail addresses, with commas."`
	Listed  int64      `json:"listed" readOnly:"true" doc:"How many seeds its own list has."`
	NextAt  *time.Time `json:"next_at" readOnly:"true"`
	LastRun int64      `json:"last_run,omitempty" readOnly:"true"`
	PutAway bool       `json:"put_away" readOnly:"true"`
}

func (a *api) showHarvest(ctx context.Context, h harvests.Harvest) (Harvest, error) {
	chosen, err := a.Resources.Resources(ctx, h.Chosen)
	d := h.Definition(chosen)
	return Harvest{
		ID: h.ID, Name: d.Name, Kind: d.Kind, Source: d.Source, Resources: d.Resources, View: d.View,
		Collection: d.Collection, Scope: d.Scope, Period: Period{d.Every, d.From, d.Until},
		Time: d.Time, Preset: d.Preset, Engine: d.Engine, Limits: limitsOf(d.TypedLimits),
		Steps: some(h.Steps), Urgent: d.Urgent, Notify: d.Notify,
		Listed: h.Listed, NextAt: h.NextAt, LastRun: h.LastRunID, PutAway: h.PutAway,
	}, err
}

func (a *api) saveHarvest(
	ctx context.Context, by accounts.User, old harvests.Harvest, in Harvest,
) (int64, error) {
	usual := harvests.NewDefinition(in.Kind)
	d := harvests.Definition{
		Name: in.Name, Kind: in.Kind, Source: cmp.Or(in.Source, usual.Source),
		Resources: in.Resources, View: in.View, Collection: in.Collection, Scope: in.Scope,
		TypedSchedule: harvests.TypedSchedule{
			Every: in.Every, From: in.StartsOn, Until: in.EndsOn, Time: cmp.Or(in.Time, usual.Time),
		},
		Preset: in.Preset, Engine: in.Engine, TypedLimits: in.typed(), Steps: typedAll(in.Steps),
		Urgent: in.Urgent, Notify: in.Notify, Version: old.Version,
	}
	// What an earlier source has left behind is dropped with it.
	unused := func(s harvests.Source) bool { return d.Source != s && old.Source() != s }
	err := ineffective{
		"kind":       old.ID != 0 && in.Kind != old.Kind,
		"resources":  len(in.Resources) > 0 && unused(harvests.FromChosen),
		"view":       in.View != 0 && unused(harvests.FromView),
		"collection": in.Collection != 0 && unused(harvests.FromCollection),
	}.refuse()
	if err != nil {
		return 0, err
	}
	if old.ID != 0 {
		return old.ID, a.Harvests.Edit(ctx, by, old.ID, d)
	}
	return a.Harvests.Create(ctx, by, d, nil)
}

func (a *api) harvest() kind[harvests.Harvest, Harvest] {
	return kind[harvests.Harvest, Harvest]{
		api: a, path: "/harvests", name: "a harvest", find: a.Harvests.Harvest, show: a.showHarvest,
		version: func(h harvests.Harvest) int64 { return h.Version },
	}
}

// Plan is what a run would be.
type Plan struct {
	Seeds int `json:"seeds"`
	Jobs  int `json:"jobs"`
}

func (a *api) harvestOperations() {
	k := a.harvest()
	k.queue(on("GET /harvests", accounts.View, "List harvests"), a.Harvests.List)
	a.resource().queue(on("GET /harvests/wanted", accounts.View,
		"List the accepted resources that no harvest takes"), a.Harvests.Waiting)
	k.readable(accounts.View)
	k.writable(accounts.Harvest, a.saveHarvest)
	k.deletable(accounts.Harvest, func(
		ctx context.Context, by accounts.User, h harvests.Harvest,
	) error {
		return a.Harvests.Delete(ctx, by, h.ID)
	})
	k.queue(on("GET /harvests/put-away", accounts.View, "List the harvests that are put away"),
		a.Harvests.ListPutAway)
	k.step(k.at("POST put-away", accounts.Harvest, "Put it away"), a.Harvests.PutAway)
	k.step(k.at("POST bring-back", accounts.Harvest, "Bring it back"), a.Harvests.BringBack)
	about(k, k.at("GET plan", accounts.View, "Count the seeds and jobs of a run"), func(
		ctx context.Context, _ int64, h harvests.Harvest,
	) (Plan, error) {
		outline, err := a.Harvests.Plan(ctx, h)
		return Plan(outline), err
	})
	k.upload(k.at("PUT list", accounts.Harvest, "Replace its list of seeds"), sheet.MaxBytes, func(
		ctx context.Context, by accounts.User, id int64, file uploads.Incoming,
	) error {
		return web.AsListProblem(ctx, a.Harvests.ReplaceList(ctx, by, id, file.Content))
	})
	a.seedList(k.at("GET seeds", accounts.Harvest, "List today's seeds for an outside crawler"),
		a.Harvests.SeedsOfHarvest)
}

// seedList registers a list in plain text, an address on each line.
func (a *api) seedList(o op, load func(context.Context, accounts.User, int64) ([]string, error)) {
	send(a, o, "text/plain", func(c web.Context, in *One) error {
		seeds, err := load(c.Ctx(), c.User(), in.ID)
		if err != nil {
			return err
		}
		return c.Send("text/plain; charset=utf-8", func(w io.Writer) (err error) {
			for i := 0; i < len(seeds) && err == nil; i++ {
				_, err = fmt.Fprintln(w, seeds[i])
			}
			return err
		})
	})
}
