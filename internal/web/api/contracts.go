package api

import (
	"context"
	"net/http"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
)

// Terms are what a contract says.
type Terms struct {
	Ownership
	Scopes         []ContractScope `json:"scopes"`
	Blanket        bool            `json:"blanket" doc:"It covers all of its publisher's resources."`
	StartsOn       string          `json:"starts_on"`
	EndsOn         string          `json:"ends_on"`
	SignedOn       string          `json:"signed_on"`
	Embargo        int64           `json:"embargo" doc:"Months for which a capture stays closed."`
	KeepOpen       bool            `json:"keep_open" doc:"Its captures stay public after it ends."`
	OpensProfiled  bool            `json:"opens_profiled" doc:"It opens captures made with a login too."`
	Licence        string          `json:"licence" doc:"The type of an open licence, such as CC BY."`
	LicenceVersion string          `json:"licence_version"`
	LicenceURL     string          `json:"licence_url"`
	Note           string          `json:"note"`
}

// ContractScope is what a contract covers, or leaves out.
type ContractScope struct {
	Scope
	Excluded bool `json:"excluded"`
}

// Contract is a publisher's agreement, or an open licence.
type Contract struct {
	ID          int64  `json:"id" readOnly:"true"`
	Number      string `json:"number" readOnly:"true"`
	Status      string `json:"status" readOnly:"true" enum:"draft,negotiation,declined,terminated,not-started,in-force,expired,replaced"`
	PublisherID int64  `json:"publisher_id" readOnly:"true"`
	Terms
	Sign       bool   `json:"sign,omitempty" writeOnly:"true" doc:"Puts it in force."`
	Resource   int64  `json:"resource,omitempty" writeOnly:"true" doc:"With a new contract, a resource that becomes the publisher's."`
	Replaces   int64  `json:"replaces,omitempty" doc:"The contract that a new one follows."`
	ReplacedOn string `json:"replaced_on,omitempty" readOnly:"true"`
	ClosedOn   string `json:"closed_on,omitempty" readOnly:"true"`
	Reason     string `json:"reason,omitempty" readOnly:"true" doc:"Why it was declined or terminated."`
}

func termsOf(c contracts.Contract) Terms {
	t := c.Terms()
	return Terms{
		Ownership: Ownership{Publisher: t.Publisher},
		Scopes: postgres.Map(t.Scopes, func(s contracts.TypedScope) ContractScope {
			return ContractScope{Scope{s.URL, s.Kind}, s.Excluded}
		}),
		Blanket: t.Blanket, StartsOn: t.StartsOn, EndsOn: t.EndsOn, SignedOn: t.SignedOn,
		Embargo: int64(c.EmbargoMonths), KeepOpen: t.KeepOpen, OpensProfiled: t.OpensProfiled,
		Licence: t.Type, LicenceVersion: t.Licence.Version, LicenceURL: t.URL, Note: t.Note,
	}
}

func (in Terms) typed(version int64) contracts.Terms {
	return contracts.Terms{
		Publisher: in.Publisher, NewPublisher: in.NewPublisher,
		Scopes: postgres.Map(in.Scopes, func(s ContractScope) contracts.TypedScope {
			return contracts.TypedScope{URL: s.URL, Kind: s.Kind, Excluded: s.Excluded}
		}),
		Blanket: in.Blanket, StartsOn: in.StartsOn, EndsOn: in.EndsOn, SignedOn: in.SignedOn,
		Embargo: typed(&in.Embargo), KeepOpen: in.KeepOpen, OpensProfiled: in.OpensProfiled,
		Licence: contracts.Licence{Type: in.Licence, Version: in.LicenceVersion, URL: in.LicenceURL},
		Note:    in.Note, Version: version,
	}
}

func contractOf(c contracts.Contract) Contract {
	return Contract{
		ID: c.ID, Number: c.Number, Status: string(c.Status), PublisherID: c.PublisherID,
		Terms: termsOf(c), Replaces: c.ReplacesID, ReplacedOn: calendar.Format(c.ReplacedOn),
		ClosedOn: calendar.Format(c.ClosedOn), Reason: c.Reason,
	}
}

func (in Contract) save(
	ctx context.Context, d *contracts.Desk, by accounts.User, old contracts.Contract,
) (int64, error) {
	terms := in.typed(old.Version)
	terms.Sign, terms.Resource, terms.Replaces = in.Sign, in.Resource, in.Replaces
	if old.ID != 0 && old.Status.Signed() {
		return 0, refusal(http.StatusConflict, "conflict",
			"a signed contract changes only by an addendum or a correction")
	}
	if old.ID == 0 {
		return d.Add(ctx, by, terms)
	}
	err := ineffective{
		"resource": in.Resource != 0, "replaces": in.Replaces != old.ReplacesID,
	}.refuse()
	if err == nil {
		err = d.Edit(ctx, by, old.ID, terms)
	}
	return old.ID, err
}

func (a *api) contract() kind[contracts.Contract, Contract] {
	return kind[contracts.Contract, Contract]{
		api: a, path: "/contracts", name: "a contract",
		find: a.Contracts.Contract, show: plainly(contractOf),
		version: func(c contracts.Contract) int64 { return c.Version },
	}
}

type contractQuery struct {
	Search
	Paged
	Status    contracts.Status `query:"status" enum:"draft,negotiation,declined,terminated,not-started,in-force,expired,replaced"`
	Queue     contracts.Queue  `query:"queue" enum:"waiting,no-answer,ending"`
	Publisher int64            `query:"publisher"`
}

func (a *api) contractOperations() {
	k, d := a.contract(), a.Contracts
	list(k, on("GET /contracts", accounts.View, "List contracts"), func(
		ctx context.Context, _ accounts.User, in *contractQuery,
	) (postgres.Page[contracts.Contract], error) {
		return d.List(ctx, contracts.Filter{
			Query: in.Query, Status: in.Status, Queue: in.Queue, PublisherID: in.Publisher,
		}, in.after())
	})
	a.resource().queue(on("GET /contracts/wanted", accounts.View,
		"List the accepted resources that have no rights"), d.Waiting)
	k.readable(accounts.View)
	k.writable(accounts.Contract, func(
		ctx context.Context, by accounts.User, old contracts.Contract, in Contract,
	) (int64, error) {
		if in.Resource != 0 {
			if err := a.resource().exists(ctx, in.Resource); err != nil {
				return 0, err
			}
		}
		return in.save(ctx, d, by, old)
	})
	list(a.resource(), k.at("GET resources", accounts.View, "List the resources it covers"), func(
		ctx context.Context, _ accounts.User, in *PagedIn,
	) (resourcePage, error) {
		c, err := k.find(ctx, in.ID)
		if err != nil {
			return resourcePage{}, err
		}
		return d.Covered(ctx, c, in.after())
	})
	a.amendmentOperations()
	k.attachable(accounts.Contract, attachments[contracts.Contract]{
		func(ctx context.Context, c contracts.Contract) ([]uploads.File, error) {
			return d.Scans(ctx, c.ID)
		},
		d.Scan, d.Attach, d.Detach,
	})
}
