package api

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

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
