// Package resourceviews holds the pages of the selection desk.
package resourceviews

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/archiveviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// Story is all that the desks know of one resource.
type Story struct {
	resources.Resource
	Poll
	Now, Today  time.Time
	Comments    []resources.Comment
	Nominations []resources.Nomination
	Collections []resources.Collection
	Rights      access.Decision
	Contracts   []contracts.Contract
	Holdings    []contracts.Holding
	Record      dublincore.Entry
	// Harvests take the resource while it is accepted.
	Harvests []harvests.Harvest
	Rhythms  []harvests.Rhythm
	Held     archiveviews.Held
	OptedOut bool
	Results  desk.Results
	Problems []qa.Problem
	History  desk.History

	VoteForm, DecisionForm, CommentForm, ReplyForm ui.Form
}

// Poll is a resource's rounds as the visitor may see them, with the rules that weigh them.
type Poll struct {
	Rounds   []resources.Round
	Settings resources.Settings
}

// step is a task with the ID that its path takes.
type step struct {
	desk.Task
	id int64
}

// steps lists what is left to do, in the order of the work.
func (s Story) steps(ctx context.Context) []step {
	if s.Selection.Open() {
		if s.Rounds[0].VoteOf(ui.VisitOf(ctx).User.ID).Score == "" {
			rate := desk.ToRate
			rate.Path = func(id int64) string { return paths.Resource(id) + "#rating" }
			return []step{{rate, s.ID}}
		}
		return []step{{desk.ToDecide, s.ID}}
	}
	if s.Selection != resources.Accepted {
		return nil
	}
	steps := s.contractSteps()
	if s.Record.State == "" || s.Record.State == dublincore.Draft {
		steps = append(steps, step{desk.ToCatalogue, s.ID})
	}
	if len(s.Results.Items) == 0 && !s.OptedOut {
		return append(steps, s.harvestStep())
	}
	if last, ok := s.lastResult(); ok && (last.Waits || last.Verdict == findings.Unchecked) {
		steps = append(steps, step{desk.ToCheck, last.ID})
	}
	return steps
}

func (s Story) contractSteps() []step {
	steps := []step{{desk.ToContract, s.ID}}
	for _, c := range s.Contracts {
		if c.Status.Open() {
			sign := desk.ToSign
			sign.Path = paths.Contract
			return []step{{sign, c.ID}}
		}
		if c.Status != contracts.Expired && c.Status != contracts.Replaced {
			steps = nil
		}
	}
	return steps
}

func (s Story) harvestStep() step {
	if len(s.Harvests) == 0 {
		return step{desk.ToHarvest, s.ID}
	}
	start := desk.Task{Key: "task.start", Needs: desk.ToHarvest.Needs, Path: paths.Harvest}
	return step{start, s.Harvests[0].ID}
}

// nextStep is the first step that the visitor may take, or else the first.
func (s Story) nextStep(ctx context.Context) (_ step, exists bool) {
	steps := s.steps(ctx)
	for _, next := range steps {
		if next.Mine(ctx) {
			return next, true
		}
	}
	if len(steps) == 0 {
		return step{}, false
	}
	return steps[0], true
}

// lastResult is the newest result that says something about the site.
func (s Story) lastResult() (qa.Item, bool) {
	for _, r := range s.Results.Items {
		if r.Stop != "" && (r.Stop != crawl.Cancelled && r.Stop != crawl.Failed || r.Documents > 0) {
			return r, true
		}
	}
	return qa.Item{}, false
}

func (s Story) bars(ctx context.Context) []ui.Bar {
	var bars []ui.Bar
	for _, r := range s.Results.Items {
		label := texts.In(ctx).Day(r.StartedAt)
		bars = append(bars, ui.Bar{Label: label, Value: r.Documents, Href: paths.Result(r.ID)})
	}
	return bars
}
