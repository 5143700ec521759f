package api

import (
	"context"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Resource is a website, or part of one.
type Resource struct {
	ID           int64              `json:"id" readOnly:"true"`
	URL          string             `json:"url" doc:"The main seed, as people paste it."`
	Scope        weburl.ScopeKind   `json:"scope,omitempty" enum:"page,prefix,host,domain"`
	Title        string             `json:"title"`
	Description  string             `json:"description"`
	Language     string             `json:"language" doc:"An ISO 639 code."`
	ISSN         string             `json:"issn"`
	Keywords     []string           `json:"keywords"`
	Note         string             `json:"note"`
	Curator      string             `json:"curator" doc:"The sign-in name of the curator in charge."`
	Proposer     resources.Proposer `json:"proposer,omitempty" enum:"curator,publisher,reader,issn"`
	ProposerName string             `json:"proposer_name"`
	Urgent       bool               `json:"urgent"`

	Seeds          []Seed    `json:"seeds" readOnly:"true" doc:"The main one is first."`
	Selection      string    `json:"selection" readOnly:"true" enum:"nominated,rating,accepted,rejected,postponed"`
	Reason         string    `json:"reason" readOnly:"true"`
	PostponedUntil string    `json:"postponed_until,omitempty" readOnly:"true"`
	Round          int32     `json:"round" readOnly:"true"`
	Rights         string    `json:"rights" readOnly:"true" doc:"Of a capture of the main seed made now."`
	Picture        int64     `json:"picture,omitempty" readOnly:"true"`
	NominatedAt    time.Time `json:"nominated_at" readOnly:"true"`
}

// Seed is where a crawl starts.
type Seed struct {
	ID       int64            `json:"id" readOnly:"true"`
	URL      string           `json:"url"`
	Scope    weburl.ScopeKind `json:"scope,omitempty" enum:"page,prefix,host,domain"`
	StartsOn string           `json:"starts_on"`
	EndsOn   string           `json:"ends_on"`
	Live     string           `json:"live" readOnly:"true" doc:"up, moved, gone or unknown."`
	MovedTo  string           `json:"moved_to,omitempty" readOnly:"true"`
}

func seedOf(s resources.Seed) Seed {
	return Seed{
		s.ID, s.URL.String(), s.Kind, calendar.Format(s.From), calendar.Format(s.Until),
		string(s.Live.State), s.Live.Last.Target.String(),
	}
}

func (a *api) showResource(ctx context.Context, r resources.Resource) (Resource, error) {
	rights, err := a.RightsTo(exchangeOf(ctx).Context, r.Seed.URL)
	return Resource{
		ID: r.ID, URL: r.Seed.URL.String(), Scope: r.Seed.Kind, Title: r.Title,
		Description: r.Description, Language: r.Language, ISSN: r.ISSN, Keywords: some(r.Keywords),
		Note: r.Note, Curator: r.Curator.Name, Proposer: r.Proposer, ProposerName: r.ProposerName,
		Urgent: r.Urgent, Seeds: postgres.Map(r.Seeds(), seedOf), Selection: string(r.Selection),
		Reason: r.Reason, PostponedUntil: calendar.Format(r.PostponedUntil), Round: r.Round,
		Rights: string(rights.Level), Picture: r.Thumbnail.PictureID, NominatedAt: r.NominatedAt,
	}, err
}

func (a *api) saveResource(
	ctx context.Context, by accounts.User, old resources.Resource, in Resource,
) (int64, error) {
	details := resources.Details{
		URL: in.URL, Scope: in.Scope, Title: in.Title, Description: in.Description,
		Language: in.Language, ISSN: in.ISSN, Keywords: joined(in.Keywords), Note: in.Note,
		Curator: in.Curator, Proposer: in.Proposer, ProposerName: in.ProposerName,
		Urgent: in.Urgent, Version: old.Version,
	}
	if old.ID != 0 {
		return old.ID, a.Resources.Edit(ctx, by, old.ID, details)
	}
	r, err := a.Resources.Nominate(ctx, by, details)
	return r.ID, err
}

func (a *api) resource() kind[resources.Resource, Resource] {
	return kind[resources.Resource, Resource]{
		api: a, path: "/resources", name: "a resource", mergesAs: audit.Resource,
		find: a.Resources.Resource, show: a.showResource,
		version: func(r resources.Resource) int64 { return r.Version },
	}
}

type resourcePage = postgres.Page[resources.Resource]

func (a *api) resourceOperations() {
	k := a.resource()
	list(k, on("GET /resources", accounts.View, "List resources"), a.listResources)
	list(k, on("GET /resources/known", accounts.View,
		"Find the resources at, above and below an address"), a.listKin)
	k.readable(accounts.View)
	k.writable(accounts.Select, a.saveResource)
	edit(k, k.at("PUT seeds", accounts.Select, "Replace its seeds"),
		plainly(func(resources.Resource) Seeds { return Seeds{} }), a.saveSeeds)
	order(a, k.at("POST merge", accounts.Select, "Merge it into another"), func(
		ctx context.Context, by accounts.User, in *action[Merger],
	) error {
		if _, err := k.target(ctx, in.Target); err != nil {
			return err
		}
		return a.Resources.Merge(ctx, by, in.ID, in.Body.Into)
	})
	k.step(k.at("POST check", accounts.Select, "Check the live site now"), a.Resources.CheckNow)
	act(k, k.at("POST answer", accounts.Select, "Answer for a site that moved or went"), func(
		ctx context.Context, by accounts.User, r resources.Resource, in Answer,
	) error {
		return a.Resources.Answer(ctx, by, r.ID, resources.Reply(in))
	})
	k.upload(k.at("PUT picture", accounts.Select, "Replace its thumbnail"),
		uploads.MaxPicture, a.Resources.SetThumbnail)
	k.step(k.at("POST retake", accounts.Select, "Take its thumbnail anew"), a.Resources.Retake)
	send(a, on("GET /pictures/{id}", accounts.View, "Fetch a picture"), "image/jpeg", a.sendPicture)
}

func (a *api) sendPicture(c web.Context, in *One) error {
	file, err := a.Resources.Picture(c.Ctx(), in.ID)
	if err != nil {
		return err
	}
	return c.Stream(http.StatusOK, "image/jpeg", file.Content)
}

// Address asks about one.
type Address struct {
	URL string `query:"url" required:"true"`
}

func (in Address) read() (weburl.URL, error) {
	problems := fault.Invalid{}
	page, _ := problems.Scope("url", in.URL, weburl.Page)
	return page.URL, problems.Err()
}

func (a *api) listKin(ctx context.Context, _ accounts.User, in *Address) (resourcePage, error) {
	u, err := in.read()
	if err != nil {
		return resourcePage{}, err
	}
	kin, err := a.Resources.KinOf(ctx, u)
	return whole(postgres.Map(kin,
		func(k resources.Kin) resources.Resource { return k.Resource })), err
}

// Seeds are all of a resource's.
type Seeds struct {
	Seeds []Seed `json:"seeds" required:"true" maxItems:"1000" doc:"The main one is first."`
}

func (a *api) saveSeeds(
	ctx context.Context, by accounts.User, r resources.Resource, in Seeds,
) error {
	seeds := postgres.Map(in.Seeds, func(s Seed) resources.TypedSeed {
		return resources.TypedSeed{URL: s.URL, Scope: s.Scope, From: s.StartsOn, Until: s.EndsOn}
	})
	return a.Resources.EditSeeds(ctx, by, r.ID, resources.SeedsEdit{Seeds: seeds, Version: r.Version})
}

// Answer says what becomes of a seed whose site moved or went.
type Answer struct {
	Answer resources.Answer `json:"answer" required:"true" enum:"follow,end,leave"`
	Seed   int64            `json:"seed" required:"true"`
	Target string           `json:"target" doc:"The seed's moved_to, as it was read."`
}
