package qa

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/resources"
)

// ProblemKind says what a problem is about.
type ProblemKind string

// ProblemKinds lists them all.
func ProblemKinds() []ProblemKind {
	return []ProblemKind{"content", "appearance", "navigation", "media", "blocked", "size", "other"}
}

// ProblemState is how far a problem has come.
type ProblemState string

// ProblemStates lists them all. The first two are those of an unsettled problem.
func ProblemStates() []ProblemState {
	return []ProblemState{"open", "waiting", "solved", "unsolvable"}
}

// ProblemDetails are what a person fills in.
type ProblemDetails struct {
	Kind    ProblemKind  `form:"problem_kind"`
	Note    string       `form:"note" validate:"required,text,max=5000"`
	OwnerID int64        `form:"owner"`
	State   ProblemState `form:"problem_state"`
	Version int64        `form:"version"`
}

// Problem is a resource's trouble that outlives one run.
type Problem struct {
	ProblemDetails
	ID, ResourceID int64
	// Title is the resource's.
	Title, Owner string
	OpenedAt     time.Time
}

// Object names the problem in the history.
func (p Problem) Object() audit.Object { return audit.Object{Kind: audit.Problem, ID: p.ID} }

func (p Problem) fields() audit.Fields {
	return audit.Fields{
		{"problem_kind", string(p.Kind)},
		{"note", p.Note},
		{"owner", p.Owner},
		{"problem_state", string(p.State)},
	}
}

// ProblemFilter selects problems. Without states, it selects the unsettled ones.
type ProblemFilter struct {
	ResourceID, OwnerID int64
	States              []ProblemState
}

// Problems gives a page of them, newest first.
func (d *Desk) Problems(
	ctx context.Context, f ProblemFilter, after int64,
) (page postgres.Page[Problem], err error) {
	defer fault.Wrap(&err, "list problems")
	if len(f.States) == 0 {
		f.States = ProblemStates()[:2]
	}
	rows, err := d.queries().ListProblems(ctx, db.ListProblemsParams{
		ResourceID: f.ResourceID, OwnerID: f.OwnerID, States: names(f.States),
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.problems)
}

// Problem finds one by ID.
func (d *Desk) Problem(ctx context.Context, id int64) (_ Problem, err error) {
	defer fault.Wrap(&err, "find problem %d", id)
	return postgres.One(d.problems(ctx, []int64{id}))
}

func (d *Desk) problems(ctx context.Context, ids []int64) ([]Problem, error) {
	rows, err := d.queries().ProblemsByID(ctx, ids)
	return postgres.Map(rows, func(row db.ProblemsByIDRow) Problem {
		return Problem{
			ProblemDetails: ProblemDetails{
				Kind: ProblemKind(row.Kind), Note: row.Note, OwnerID: postgres.Value(row.OwnerID),
				State: ProblemState(row.State), Version: row.Version,
			},
			ID: row.ID, ResourceID: row.ResourceID, Title: row.Title, Owner: row.Owner,
			OpenedAt: row.OpenedAt,
		}
	}), err
}

// SaveProblem changes a problem, or opens one if old has only its resource's ID and title.
func (d *Desk) SaveProblem(
	ctx context.Context, by accounts.User, old Problem, in ProblemDetails,
) (id int64, err error) {
	defer fault.Wrap(&err, "save a problem of resource %d", old.ResourceID)
	problems := fault.Check(in)
	if !slices.Contains(ProblemKinds(), in.Kind) {
		problems.Add("problem_kind", "choose")
	}
	if !slices.Contains(ProblemStates(), in.State) {
		problems.Add("problem_state", "choose")
	}
	owner, err := d.person(ctx, accounts.Harvest, "owner", in.OwnerID)
	if err := cmp.Or(by.May(accounts.Harvest), problems.Err(), err); err != nil {
		return 0, err
	}
	p := old
	p.ProblemDetails, p.Owner = in, owner.Name
	err = d.inTx(ctx, func(tx pgx.Tx) error {
		action, err := d.writeProblem(ctx, db.New(tx), &p)
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.c.Clock.Now(), By: by.Actor(), Action: action, Subject: p.Object(), Name: p.Title,
			Parent:  resources.Resource{ID: p.ResourceID}.Object(),
			Changes: audit.Diff(old.fields(), p.fields()),
		})
	})
	return p.ID, err
}

func (d *Desk) writeProblem(ctx context.Context, q *db.Queries, p *Problem) (_ string, err error) {
	kind, owner, state := string(p.Kind), postgres.Nullable(p.OwnerID), string(p.State)
	if p.ID != 0 {
		return "problem.edit", postgres.Changed(q.UpdateProblem(ctx, db.UpdateProblemParams{
			ID: p.ID, Kind: kind, Note: p.Note, OwnerID: owner, State: state, Version: p.Version,
		}))
	}
	p.ID, err = q.InsertProblem(ctx, db.InsertProblemParams{
		ResourceID: p.ResourceID, Kind: kind, Note: p.Note, OwnerID: owner, State: state,
		OpenedAt: d.c.Clock.Now(),
	})
	return "problem.open", err
}
