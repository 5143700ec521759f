package demo

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
)

func (f *filler) addProblem(ctx context.Context) error {
	curator, of := f.as(accounts.Curator), qa.Problem{ResourceID: f.resources["divadlo"].ID}
	return postgres.Done(f.Quality.SaveProblem(ctx, curator, of, qa.ProblemDetails{
		Kind: "content", State: "waiting", OwnerID: curator.ID,
		Note: "Dva obrázky chybějí i na živém webu. Divadlo slíbilo, že je doplní.",
	}))
}

func (f *filler) checkFiles(ctx context.Context) error {
	return postgres.Done(f.Fixity.Order(ctx, f.as(accounts.Operator)))
}
