package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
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

// Norms are what is normal for one resource.
type Norms struct {
	Thresholds Thresholds      `json:"thresholds"`
	Accepted   []findings.Kind `json:"accepted" doc:"Kinds of finding that stay quiet."`
}

// Thresholds are the percentages at which the checks speak up. One that is left out is not set.
type Thresholds struct {
	Missing  int64 `json:"missing_percent,omitempty"`
	Errors   int64 `json:"error_percent,omitempty"`
	Shrink   int64 `json:"shrink_percent,omitempty"`
	Growth   int64 `json:"growth_percent,omitempty"`
	Words    int64 `json:"words_percent,omitempty"`
	Likeness int64 `json:"likeness_percent,omitempty"`
}

func (t *Thresholds) byName() map[findings.Threshold]*int64 {
	return map[findings.Threshold]*int64{
		findings.MissingShare: &t.Missing, findings.ErrorShare: &t.Errors,
		findings.Shrinking: &t.Shrink, findings.Growth: &t.Growth,
		findings.SharedWords: &t.Words, findings.Likeness: &t.Likeness,
	}
}

func thresholdsOf(set findings.Thresholds) (t Thresholds) {
	for name, value := range t.byName() {
		*value = set[name]
	}
	return t
}

func (t *Thresholds) typed() qa.Typed {
	all := qa.Typed{}
	for name, value := range t.byName() {
		all[string(name)] = typed(postgres.Nullable(*value))
	}
	return all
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

// normsOf is a resource's ID with its norms.
type normsOf struct {
	id int64
	qa.Norms
}

func (a *api) normOperations() {
	k := kind[normsOf, Norms]{
		api: a, path: "/resources", below: "norms", name: "what is normal for a resource",
		find: func(ctx context.Context, id int64) (normsOf, error) {
			norms, err := a.Quality.Norms(ctx, id)
			return normsOf{id, norms}, cmp.Or(err, a.resource().exists(ctx, id))
		},
		show: plainly(func(n normsOf) Norms {
			return Norms{thresholdsOf(n.Thresholds), some(n.Accepted)}
		}),
		version: func(n normsOf) int64 { return n.Version },
	}
	k.readable(accounts.View)
	k.editable(accounts.Check, func(
		ctx context.Context, by accounts.User, old normsOf, in Norms,
	) error {
		return a.Quality.SaveNorms(ctx, by, old.id, qa.NormsForm{
			Thresholds: in.Thresholds.typed(), Accepted: in.Accepted, Version: old.Version,
		})
	})
}
