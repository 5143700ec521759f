package api

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/texts"
)

// Collection is resources and loose seeds on one topic.
type Collection struct {
	ID            int64  `json:"id" readOnly:"true"`
	TitleCS       string `json:"title_cs"`
	TitleEN       string `json:"title_en"`
	DescriptionCS string `json:"description_cs"`
	DescriptionEN string `json:"description_en"`
	StartsOn      string `json:"starts_on"`
	EndsOn        string `json:"ends_on"`
	Parent        int64  `json:"parent"`
	Picture       int64  `json:"picture,omitempty" readOnly:"true"`
	Resources     int64  `json:"resources" readOnly:"true"`
	Seeds         int64  `json:"seeds" readOnly:"true"`
	Parts         int64  `json:"parts" readOnly:"true" doc:"How many collections lie directly in it."`
}

func collectionOf(c resources.Collection) Collection {
	return Collection{
		c.ID, c.Title.CS, c.Title.EN, c.Description.CS, c.Description.EN, calendar.Format(c.From),
		calendar.Format(c.Until), c.ParentID, c.PictureID, c.Resources, c.Seeds, c.Parts,
	}
}

func (a *api) saveCollection(
	ctx context.Context, by accounts.User, old resources.Collection, in Collection,
) (int64, error) {
	return a.Resources.SaveCollection(ctx, by, old.ID, resources.CollectionDetails{
		TitleCS: in.TitleCS, TitleEN: in.TitleEN, From: in.StartsOn, Until: in.EndsOn,
		DescriptionCS: in.DescriptionCS, DescriptionEN: in.DescriptionEN,
		Parent: in.Parent, Version: old.Version,
	})
}

func (a *api) collection() kind[resources.Collection, Collection] {
	return kind[resources.Collection, Collection]{
		api: a, path: "/collections", name: "a collection",
		find: a.Resources.Collection, show: plainly(collectionOf),
		version: func(c resources.Collection) int64 { return c.Version },
	}
}

type collectionQuery struct {
	Search
	Paged
	Parent int64 `query:"parent" doc:"The collection in which they lie (default: none)."`
}

func (a *api) collectionOperations() {
	k, d := a.collection(), a.Resources
	list(k, on("GET /collections", accounts.View, "List collections"), func(
		ctx context.Context, _ accounts.User, in *collectionQuery,
	) (postgres.Page[resources.Collection], error) {
		return d.Collections(ctx, in.Parent, in.Query, in.after())
	})
	k.readable(accounts.View)
	k.writable(accounts.Select, a.saveCollection)
	k.deletable(accounts.Select, func(
		ctx context.Context, by accounts.User, c resources.Collection,
	) error {
		return d.DeleteCollection(ctx, by, c.ID)
	})
	ask(a, k.at("GET members", accounts.View, "List its members"), a.listMembers)
	ask(a, k.at("POST members", accounts.Select, "Add addresses to it"), a.paste)
	a.dropping(k.at("DELETE members/{part}", accounts.Select, "Remove a member"), func(
		ctx context.Context, by accounts.User, id, member int64,
	) error {
		return d.RemoveMembers(ctx, by, id, []int64{member})
	})
	k.upload(k.at("PUT picture", accounts.Select, "Replace its image"), uploads.MaxPicture,
		d.SetImage)
	k.step(k.at("DELETE picture", accounts.Select, "Remove its image"), d.RemoveImage)
	k.attachable(accounts.Select, attachments[resources.Collection]{
		d.Attachments, d.Attachment, d.Attach, d.Detach,
	})
}

// Member is a resource, a page of one, or a loose seed.
type Member struct {
	ID int64 `json:"id"`
	Scope
	Resource int64  `json:"resource,omitempty"`
	Title    string `json:"title,omitempty"`
}

type memberQuery struct {
	PagedIn
	Search
}

func (a *api) listMembers(
	ctx context.Context, _ accounts.User, in *memberQuery,
) (Page[Member], error) {
	page, err := a.Resources.Members(ctx, in.ID, in.Query, in.after())
	return pageOf(page, func(m resources.Member) Member {
		return Member{m.ID, scopeOf(m.Scope()), m.Resource.ID, m.Resource.Title}
	}), cmp.Or(err, a.collection().exists(ctx, in.ID))
}

// Paste is addresses for a collection.
type Paste struct {
	Addresses []string         `json:"addresses" required:"true"`
	Scope     weburl.ScopeKind `json:"scope" enum:"page,prefix,host,domain"`
}

// Pasted says what became of them.
type Pasted struct {
	Resources int     `json:"resources"`
	Pages     int     `json:"pages" doc:"Parts of known resources."`
	Loose     int     `json:"loose"`
	Already   int     `json:"already"`
	Refused   []Fault `json:"refused"`
}

func (a *api) paste(ctx context.Context, by accounts.User, in *action[Paste]) (Pasted, error) {
	if _, err := a.collection().target(ctx, in.Target); err != nil {
		return Pasted{}, err
	}
	paste := resources.Paste{Text: joined(in.Body.Addresses), Scope: in.Body.Scope}
	p, err := a.Resources.Paste(ctx, by, in.ID, paste)
	refused := postgres.Map(p.Refused, func(line resources.RefusedLine) Fault {
		message := texts.In(ctx).Problem(line.Problem)
		return Fault{Code: line.Problem.Code, Message: message, Value: line.Text}
	})
	return Pasted{p.Resources, p.Pages, p.Loose, p.Already, refused}, err
}
