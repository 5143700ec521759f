package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
)

// SiteProblem is a known trouble with capturing a resource.
type SiteProblem struct {
	ID       int64           `json:"id" readOnly:"true"`
	Resource int64           `json:"resource" doc:"It cannot be changed."`
	Kind     qa.ProblemKind  `json:"problem_kind" enum:"content,appearance,navigation,media,blocked,size,other"`
	State    qa.ProblemState `json:"problem_state" enum:"open,waiting,solved,unsolvable"`
	Note     string          `json:"note"`
	Owner    int64           `json:"owner" doc:"A user, or 0 for nobody."`
	OpenedAt time.Time       `json:"opened_at" readOnly:"true"`
}

type problemQuery struct {
	Paged
	Resource int64           `query:"resource"`
	Owner    int64           `query:"owner"`
	State    qa.ProblemState `query:"state" enum:"open,waiting,solved,unsolvable" doc:"The default is the first two."`
}

func (a *api) problemOperations() {
	k := kind[qa.Problem, SiteProblem]{
		api: a, path: "/problems", name: "a site's problem", find: a.Quality.Problem,
		show: plainly(func(p qa.Problem) SiteProblem {
			return SiteProblem{p.ID, p.ResourceID, p.Kind, p.State, p.Note, p.OwnerID, p.OpenedAt}
		}),
		version: func(p qa.Problem) int64 { return p.Version },
	}
	list(k, on("GET /problems", accounts.View, "List the problems of sites"), func(
		ctx context.Context, _ accounts.User, in *problemQuery,
	) (postgres.Page[qa.Problem], error) {
		filter := qa.ProblemFilter{ResourceID: in.Resource, OwnerID: in.Owner}
		if in.State != "" {
			filter.States = []qa.ProblemState{in.State}
		}
		return a.Quality.Problems(ctx, filter, in.after())
	})
	k.readable(accounts.View)
	k.writable(accounts.Harvest, a.saveProblem)
	a.normOperations()
}

func (a *api) saveProblem(
	ctx context.Context, by accounts.User, old qa.Problem, in SiteProblem,
) (int64, error) {
	if old.ID == 0 {
		r, err := a.Resources.Resource(ctx, in.Resource)
		if err != nil {
			return 0, err
		}
		old.ResourceID, old.Title = r.ID, r.Title
	}
	if err := (ineffective{"resource": in.Resource != old.ResourceID}).refuse(); err != nil {
		return 0, err
	}
	return a.Quality.SaveProblem(ctx, by, old, qa.ProblemDetails{
		Kind: in.Kind, Note: in.Note, OwnerID: in.Owner,
		State: cmp.Or(in.State, qa.ProblemStates()[0]), Version: old.Version,
	})
}
