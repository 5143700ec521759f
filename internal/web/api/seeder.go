package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/seeder"
)

// Disagreement is a source of Seeder's whose state and contracts told different things.
type Disagreement struct {
	ID       int64  `json:"id" doc:"The source's, in Seeder."`
	Kind     string `json:"kind"`
	Title    string `json:"title"`
	URL      string `json:"url"`
	State    string `json:"state" doc:"In Seeder."`
	Resource int64  `json:"resource,omitempty"`
	Contract int64  `json:"contract,omitempty"`
}

type disagreementQuery struct {
	Paged
	Settled bool `query:"settled"`
}

func (a *api) seederOperations() {
	ask(a, on("GET /disagreements", accounts.View, "List what Seeder left for the officer"), func(
		ctx context.Context, _ accounts.User, in *disagreementQuery,
	) (Page[Disagreement], error) {
		page, err := a.Seeder.Disagreements(ctx, seeder.Filter{Settled: in.Settled}, in.after())
		return pageOf(page, func(d seeder.Disagreement) Disagreement {
			return Disagreement{
				d.Source, string(d.Kind), d.Title, d.URL, d.State, d.ResourceID, d.ContractID,
			}
		}), err
	})
	mark := func(route, summary string, settled bool) {
		order(a, on(route, accounts.Contract, summary), func(
			ctx context.Context, by accounts.User, in *One,
		) error {
			return a.Seeder.Settle(ctx, by, in.ID, settled)
		})
	}
	mark("POST /disagreements/{id}/settle", "Mark one as settled", true)
	mark("POST /disagreements/{id}/reopen", "Put one back on the list", false)
}
