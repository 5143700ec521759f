package api

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Profile is a browser's saved state. The state itself never leaves the archive.
type Profile struct {
	ID         int64        `json:"id" readOnly:"true"`
	Name       string       `json:"name"`
	Engine     crawl.Engine `json:"profile_engine" enum:"browser,browsertrix"`
	CheckURL   string       `json:"check_url"`
	CheckText  string       `json:"check_text" doc:"What that page shows while the login holds."`
	OtherSites []string     `json:"other_sites"`
	State      string       `json:"state" readOnly:"true" enum:"empty,good,expired,unreachable"`
	CheckedAt  *time.Time   `json:"checked_at" readOnly:"true"`
}

func profileOf(p browsing.Profile) Profile {
	d := p.Details()
	return Profile{
		p.ID, d.Name, d.Engine, d.CheckURL, d.CheckText, split(d.OtherSites, ","),
		string(p.State), p.CheckedAt,
	}
}

// Behaviour is what the browser does on the pages of a site.
type Behaviour struct {
	ID      int64            `json:"id" readOnly:"true"`
	Name    string           `json:"name"`
	Kind    browsing.Kind    `json:"kind" enum:"steps,script,browsertrix" doc:"Those with code need an administrator."`
	URL     string           `json:"url"`
	Scope   weburl.ScopeKind `json:"scope,omitempty" enum:"page,prefix,host,domain"`
	Seconds *float64         `json:"seconds"`
	Steps   []Step           `json:"steps"`
	Code    string           `json:"code"`
}

// Step is one thing that a behaviour does.
type Step struct {
	Do   crawl.Action `json:"do" enum:"click,wait,scroll,repeat"`
	What string       `json:"what"`
}

func behaviourOf(b browsing.Behaviour) Behaviour {
	d := b.Details()
	return Behaviour{
		b.ID, d.Name, b.Kind, d.URL, d.Scope, numberOf[float64](d.Seconds),
		postgres.Map(d.Steps, func(s crawl.Step) Step { return Step(s) }), d.Code,
	}
}

func (a *api) browsingOperations() {
	d := a.Browsing
	p := kind[browsing.Profile, Profile]{
		api: a, path: "/profiles", name: "a profile", find: d.Profile, show: plainly(profileOf),
		version: func(p browsing.Profile) int64 { return p.Version },
	}
	p.all(on("GET /profiles", accounts.View, "List profiles"), d.Profiles)
	p.readable(accounts.View)
	p.writable(accounts.Harvest, a.saveProfile)
	p.deletable(accounts.Harvest, d.DeleteProfile)
	p.step(p.at("POST check", accounts.Harvest, "Check that it still holds"), a.checkProfile)
	p.upload(p.at("PUT state", accounts.Harvest, "Store a profile that Browsertrix made"),
		browsing.MaxUpload, a.uploadProfile)

	b := kind[browsing.Behaviour, Behaviour]{
		api: a, path: "/behaviours", name: "a behaviour", find: d.Behaviour, show: plainly(behaviourOf),
		version: func(b browsing.Behaviour) int64 { return b.Version },
	}
	b.all(on("GET /behaviours", accounts.View, "List behaviours"), d.Behaviours)
	b.readable(accounts.View)
	b.writable(accounts.Harvest, a.saveBehaviour)
	b.deletable(accounts.Harvest, d.DeleteBehaviour)
}

func (a *api) saveProfile(
	ctx context.Context, by accounts.User, old browsing.Profile, in Profile,
) (int64, error) {
	return a.Browsing.SaveProfile(ctx, by, old, browsing.ProfileDetails{
		Name: in.Name, Engine: cmp.Or(in.Engine, crawl.Browser), CheckURL: in.CheckURL,
		CheckText: in.CheckText, OtherSites: strings.Join(in.OtherSites, ", "), Version: old.Version,
	})
}

func (a *api) checkProfile(ctx context.Context, by accounts.User, id int64) error {
	p, err := a.Browsing.Profile(ctx, id)
	if err != nil {
		return err
	}
	return a.Browsing.Check(ctx, by, p)
}

func (a *api) uploadProfile(
	ctx context.Context, by accounts.User, id int64, file uploads.Incoming,
) error {
	p, err := a.Browsing.Profile(ctx, id)
	if err != nil {
		return err
	}
	return a.Browsing.Upload(ctx, by, p, file.Content)
}

func (a *api) saveBehaviour(
	ctx context.Context, by accounts.User, old browsing.Behaviour, in Behaviour,
) (int64, error) {
	old.Kind = cmp.Or(old.Kind, in.Kind, browsing.Steps)
	if err := (ineffective{"kind": in.Kind != "" && in.Kind != old.Kind}).refuse(); err != nil {
		return 0, err
	}
	return a.Browsing.SaveBehaviour(ctx, by, old, browsing.BehaviourDetails{
		Name: in.Name, URL: in.URL, Scope: in.Scope, Code: in.Code, Version: old.Version,
		Seconds: cmp.Or(typed(in.Seconds), old.Details().Seconds),
		Steps:   postgres.Map(in.Steps, func(s Step) crawl.Step { return crawl.Step(s) }),
	})
}
