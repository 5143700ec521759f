package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Check is a judgement of a result, by the rules or by a person.
type Check struct {
	Verdict   qa.Verdict `json:"verdict" required:"true" enum:"pass,review,fail"`
	Comment   string     `json:"comment"`
	InOrder   []string   `json:"in_order" enum:"content,appearance,navigation,media"`
	Automatic bool       `json:"automatic" readOnly:"true"`
	Stamp
}

// Mend is a remedy that was tried.
type Mend struct {
	Remedy findings.Remedy `json:"remedy" required:"true" enum:"patch,again,browser,raise,exclude,move,record,reselect" doc:"One of a finding's remedies. Recording by hand is on the pages only."`
	Run    int64           `json:"run,omitempty" readOnly:"true"`
	Before string          `json:"before" readOnly:"true" doc:"The verdict."`
	After  string          `json:"after,omitempty" readOnly:"true"`
	Stamp
}

// Flaw names a kind of finding.
type Flaw struct {
	Kind findings.Kind `json:"kind" required:"true"`
}

// Chosen names many results.
type Chosen struct {
	IDs []int64 `json:"ids" required:"true" maxItems:"1000"`
}

// Assignment gives results to a curator.
type Assignment struct {
	Chosen
	To int64 `json:"to" doc:"A user, or 0 for nobody."`
}

// Approved counts those that could be approved.
type Approved struct {
	Approved int `json:"approved"`
}

func (a *api) reviewOperations() {
	k, d := a.result(), a.Quality
	about(k, k.at("GET checks", accounts.View, "List its checks"), a.listChecks)
	act(k, k.at("POST checks", accounts.Check, "Judge it"), a.judge)
	parts(k, k.at("GET mends", accounts.View, "List the remedies tried"), d.Mends, func(
		m qa.Mend,
	) Mend {
		return Mend{
			m.Remedy, m.RunID, string(m.Before.Verdict), string(m.After.Verdict), stampOf(m.By, m.At),
		}
	})
	act(k, k.at("POST mends", accounts.Harvest, "Try a remedy"), func(
		ctx context.Context, by accounts.User, item qa.Item, in Mend,
	) error {
		if in.Remedy == findings.Record {
			return fault.Field("remedy", "not_in_this_step")
		}
		return postgres.Done(d.Mend(ctx, by, item.ID, in.Remedy))
	})
	act(k, k.at("POST accept", accounts.Check, "Accept a finding as normal for the site"), func(
		ctx context.Context, by accounts.User, item qa.Item, in Flaw,
	) error {
		return d.Accept(ctx, by, item.ID, in.Kind)
	})
	k.step(k.at("POST pin", accounts.Check, "Make it the reference"), turn(d.Pin, true))
	k.step(k.at("POST unpin", accounts.Check, "Let it cease to be the reference"), turn(d.Pin, false))
	k.step(k.at("POST hide", accounts.Check, "Hide it from readers"), turn(d.Hide, true))
	k.step(k.at("POST show", accounts.Check, "Show it to readers again"), turn(d.Hide, false))
	order(a, on("POST /results/assign", accounts.Check, "Assign results"), func(
		ctx context.Context, by accounts.User, in *posted[Assignment],
	) error {
		return d.Assign(ctx, by, in.Body.IDs, in.Body.To)
	})
	ask(a, on("POST /results/approve", accounts.Check, "Approve many results"), func(
		ctx context.Context, by accounts.User, in *posted[Chosen],
	) (Approved, error) {
		n, err := d.Approve(ctx, by, in.Body.IDs)
		return Approved{n}, err
	})
}

func turn(
	set func(context.Context, accounts.User, int64, bool) error, to bool,
) func(context.Context, accounts.User, int64) error {
	return func(ctx context.Context, by accounts.User, id int64) error { return set(ctx, by, id, to) }
}

func (a *api) listChecks(ctx context.Context, id int64, _ qa.Item) (Page[Check], error) {
	all, err := a.Quality.Checks(ctx, id)
	return wholeOf(all, func(c qa.Check) Check {
		return Check{c.Verdict, c.Comment, some(c.InOrder), c.Automatic, stampOf(c.By, c.At)}
	}), err
}

func (a *api) judge(ctx context.Context, by accounts.User, item qa.Item, in Check) error {
	earlier, err := a.Quality.Checks(ctx, item.ID)
	if err != nil {
		return err
	}
	return a.Quality.Record(ctx, by, item.ID, qa.Judgement{
		InOrder: postgres.Map(in.InOrder, func(point string) qa.Point { return qa.Point(point) }),
		Verdict: in.Verdict, Comment: in.Comment, Seen: earlier.ByPeople(),
	})
}
