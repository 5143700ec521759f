package api

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Publisher owns resources.
type Publisher struct {
	ID        int64  `json:"id" readOnly:"true"`
	Name      string `json:"name"`
	Address   string `json:"address"`
	Note      string `json:"note"`
	Contracts int64  `json:"contracts" readOnly:"true"`
}

func (a *api) publisher() kind[contracts.Publisher, Publisher] {
	return kind[contracts.Publisher, Publisher]{
		api: a, path: "/publishers", name: "a publisher", mergesAs: audit.Publisher,
		find: a.Contracts.Publisher,
		show: plainly(func(p contracts.Publisher) Publisher {
			return Publisher{p.ID, p.Name, p.Address, p.Note, p.Contracts}
		}),
		version: func(p contracts.Publisher) int64 { return p.Version },
	}
}

func (a *api) savePublisher(
	ctx context.Context, by accounts.User, old contracts.Publisher, in Publisher,
) (int64, error) {
	details := contracts.PublisherDetails{
		Name: in.Name, Address: in.Address, Note: in.Note, Version: old.Version,
	}
	if old.ID != 0 {
		return old.ID, a.Contracts.EditPublisher(ctx, by, old.ID, details)
	}
	p, err := a.Contracts.AddPublisher(ctx, by, details)
	return p.ID, err
}

type wordsQuery struct {
	Search
	Paged
}

func (a *api) publisherOperations() {
	k, resource := a.publisher(), a.resource()
	list(k, on("GET /publishers", accounts.View, "List publishers"), func(
		ctx context.Context, _ accounts.User, in *wordsQuery,
	) (postgres.Page[contracts.Publisher], error) {
		return a.Contracts.Publishers(ctx, in.Query, in.after())
	})
	k.readable(accounts.View)
	k.writable(accounts.Contract, a.savePublisher)
	order(a, k.at("POST merge", accounts.Contract, "Merge it into another"), func(
		ctx context.Context, by accounts.User, in *action[Merger],
	) error {
		if _, err := k.target(ctx, in.Target); err != nil {
			return err
		}
		return a.Contracts.MergePublishers(ctx, by, in.ID, in.Body.Into)
	})
	list(resource, k.at("GET resources", accounts.View, "List its resources"), func(
		ctx context.Context, _ accounts.User, in *PagedIn,
	) (resourcePage, error) {
		page, err := a.Contracts.ResourcesOf(ctx, in.ID, in.after())
		return page, cmp.Or(err, k.exists(ctx, in.ID))
	})
	parts(resource, resource.at("GET publishers", accounts.View, "Say who holds a resource"),
		a.holdings, func(h contracts.Holding) Holding {
			return Holding{h.PublisherID, h.Publisher, postgres.Map(h.Scopes, scopeOf)}
		})
	act(resource, resource.at("PUT publisher", accounts.Contract, "Name its publisher"), func(
		ctx context.Context, by accounts.User, r resources.Resource, in Ownership,
	) error {
		return a.Contracts.SetPublisher(ctx, by, r.ID, contracts.Ownership{
			Publisher: in.Publisher, NewPublisher: in.NewPublisher, Version: r.Version,
		})
	})
}

// Holding is the part of a resource that is known to be a publisher's.
type Holding struct {
	PublisherID int64   `json:"publisher_id"`
	Publisher   string  `json:"publisher"`
	Scopes      []Scope `json:"scopes"`
}

func (a *api) holdings(ctx context.Context, id int64) ([]contracts.Holding, error) {
	all, err := a.Contracts.Holdings(ctx, id)
	return all[id], err
}

// Ownership names a publisher.
type Ownership struct {
	Publisher    string `json:"publisher" doc:"The publisher's name."`
	NewPublisher bool   `json:"new_publisher,omitempty" doc:"Confirms that an unknown name is no typing error."`
}
