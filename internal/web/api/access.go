package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/desk"
)

// Rights says who may see a capture, and why.
type Rights struct {
	Level       string    `json:"level" enum:"public,reading-room,blocked"`
	Reason      string    `json:"reason" doc:"Such as under-contract, no-contract or takedown."`
	Explanation string    `json:"explanation"`
	Contract    int64     `json:"contract,omitempty"`
	Takedowns   []int64   `json:"takedowns,omitempty"`
	OpensAt     time.Time `json:"opens_at,omitzero" doc:"When an embargo ends."`
}

func rightsOf(ctx context.Context, d access.Decision) Rights {
	return Rights{
		string(d.Level), string(d.Reason), desk.Explain(ctx, d), d.Contract.ID,
		postgres.Map(d.Takedowns, func(t access.Takedown) int64 { return t.ID }), d.OpensAt,
	}
}

// Takedown is an order to close a scope.
type Takedown struct {
	ID            int64            `json:"id" readOnly:"true"`
	URL           string           `json:"url"`
	Scope         weburl.ScopeKind `json:"scope,omitempty" enum:"page,prefix,host,domain"`
	CapturedFrom  string           `json:"captured_from"`
	CapturedUntil string           `json:"captured_until"`
	Reason        string           `json:"reason"`
	AskedBy       string           `json:"asked_by"`
	DecidedBy     string           `json:"decided_by"`
	MadeAt        time.Time        `json:"made_at" readOnly:"true"`
	LiftedAt      *time.Time       `json:"lifted_at" readOnly:"true"`
	LiftReason    string           `json:"lift_reason,omitempty" readOnly:"true"`
}

func takedownOf(t access.Takedown) Takedown {
	return Takedown{
		t.ID, t.Scope.URL.String(), t.Scope.Kind, calendar.Format(t.From), calendar.Format(t.Until),
		t.Reason, t.AskedBy, t.DecidedBy, t.MadeAt, t.LiftedAt, t.LiftReason,
	}
}

func (in Takedown) order(ctx context.Context, d *access.Desk, by accounts.User) (int64, error) {
	return d.TakeDown(ctx, by, access.Order{
		URL: in.URL, Scope: in.Scope, From: in.CapturedFrom, Until: in.CapturedUntil,
		Reason: in.Reason, AskedBy: in.AskedBy, DecidedBy: cmp.Or(in.DecidedBy, by.DisplayName()),
	})
}

type accessQuery struct {
	Address
	At time.Time `query:"at" doc:"The time of the capture (default: now)."`
}

type takedownQuery struct {
	Search
	Paged
	Lifted bool `query:"lifted"`
}

func (a *api) accessOperations() {
	ask(a, on("GET /access", accounts.View, "Say who may see a capture, and why"), a.decide)
	send(a, on("GET /access/acl", accounts.View, "Fetch today's rules for pywb"), "text/plain",
		func(c web.Context, _ *none) error { return a.SendACL(c) })
	k := kind[access.Takedown, Takedown]{
		api: a, path: "/takedowns", name: "a takedown", find: a.Access.Takedown,
		show: plainly(takedownOf),
	}
	list(k, on("GET /takedowns", accounts.View, "List takedowns"), func(
		ctx context.Context, _ accounts.User, in *takedownQuery,
	) (postgres.Page[access.Takedown], error) {
		return a.Access.Takedowns(ctx, in.Query, in.Lifted, in.after())
	})
	k.readable(accounts.View)
	create(k, on("POST /takedowns", accounts.Contract, "Order a takedown"), func(
		ctx context.Context, by accounts.User, in *posted[Takedown],
	) (int64, error) {
		return in.Body.order(ctx, a.Access, by)
	})
	act(k, k.at("POST lift", accounts.Contract, "Lift it"), func(
		ctx context.Context, by accounts.User, t access.Takedown, in Reason,
	) error {
		return a.Access.Lift(ctx, by, t.ID, access.Justification(in))
	})
	a.impactOperations()
}

func (a *api) decide(ctx context.Context, _ accounts.User, in *accessQuery) (Rights, error) {
	u, err := in.read()
	if err != nil {
		return Rights{}, err
	}
	if in.At.IsZero() {
		in.At = a.Clock.Now()
	}
	d, err := a.Access.DecideStored(ctx, access.Capture{URL: u, At: in.At})
	if err != nil {
		return Rights{}, err
	}
	return rightsOf(ctx, d), nil
}

// Impact is what a change would open and close.
type Impact struct {
	Opens   Share `json:"opens"`
	Closes  Share `json:"closes"`
	Partial bool  `json:"partial" doc:"The count stopped at its limit."`
}

// Share counts resources and captures.
type Share struct {
	Resources int `json:"resources"`
	Captures  int `json:"captures"`
}

func (a *api) impactOperations() {
	weigh := func(ctx context.Context, change func(access.Stage) error) (Impact, error) {
		impact, err := a.Access.Weigh(ctx, change)
		return Impact{Share(impact.Opens), Share(impact.Closes), impact.Partial}, err
	}
	ask(a, on("POST /impact/contract", accounts.Contract, "Count what a contract would open"), func(
		ctx context.Context, by accounts.User, in *posted[Contract],
	) (Impact, error) {
		return weigh(ctx, func(stage access.Stage) error {
			return postgres.Done(in.Body.save(ctx, stage.Contracts, by, contracts.Contract{}))
		})
	})
	ask(a, on("POST /impact/takedown", accounts.Contract, "Count what a takedown would close"), func(
		ctx context.Context, by accounts.User, in *posted[Takedown],
	) (Impact, error) {
		return weigh(ctx, func(stage access.Stage) error {
			return postgres.Done(in.Body.order(ctx, stage.Access, by))
		})
	})
}
