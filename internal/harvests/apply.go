package harvests

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

const maxSteps = 5

// apply gives a harvest as the definition wants it, or what is wrong with that.
func (d *Desk) apply(
	ctx context.Context, by accounts.User, old Harvest, in Definition,
) (h defined, err error) {
	problems := fault.Check(in)
	h.Harvest = Harvest{
		ID: old.ID, Name: in.Name, Kind: cmp.Or(old.Kind, in.Kind), Scope: in.Scope, Urgent: in.Urgent,
		Notify: in.Notify, Limits: in.read(problems, ""),
		Schedule: in.Read(problems, d.clock.Today()),
	}
	readEmails(problems, "notify", in.Notify)
	if h.Preset, err = d.presetFor(ctx, h.Kind, in.Preset); errors.Is(err, fault.ErrNotFound) {
		problems.Add("preset", "choose")
	} else if err != nil {
		return h, err
	}
	if err := d.applyEngine(ctx, &h, in.Engine, problems); err != nil {
		return h, err
	}
	h.Steps = readSteps(problems, in.Steps, h.Policy().MaxDocuments)
	if err := d.applySource(ctx, by, &h, old, in, problems); err != nil {
		return h, err
	}
	// Resources that are wanted once are taken as they come, and not on one day.
	if h.Schedule != old.Schedule && h.Schedule.Every != "" && h.Frequency != Once &&
		h.Schedule.nextAt(d.clock) == nil {
		problems.Add("starts_on", "schedule_over")
	}
	return h, problems.Err()
}

func (d *Desk) applyEngine(
	ctx context.Context, h *defined, engine crawl.Engine, problems fault.Invalid,
) error {
	if h.Limits.Engine = engine; engine == "" {
		return nil
	}
	policy := h.Policy()
	suits, err := d.nameProfile(ctx, &policy)
	if !slices.Contains(crawl.Engines(), engine) {
		problems.Add("engine", "choose")
	} else if !suits || len(policy.Unsupported()) > 0 {
		problems.Add("engine", "engine_against_preset", h.Preset.Name)
	}
	return err
}

func readSteps(problems fault.Invalid, text string, full int64) []int64 {
	steps := []int64{}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		n := postgres.Value(readAmount(problems, "steps", part, 1, 1, 1e9))
		if n >= full || len(steps) == maxSteps || n <= slices.Max(append(steps, 0)) {
			problems.Add("steps", "steps", maxSteps)
			break
		}
		steps = append(steps, n)
	}
	return steps
}

func (d *Desk) applySource(
	ctx context.Context, by accounts.User, h *defined, old Harvest, in Definition,
	problems fault.Invalid,
) error {
	if !slices.Contains(h.Kind.Sources(), in.Source) {
		problems.Add("source", "choose")
	}
	switch in.Source {
	case FromAll:
		h.AllAccepted = true
	case FromFrequency:
		if h.Frequency = in.Every; in.Every == "" {
			problems.Add("every", "choose_frequency")
		}
	case FromChosen:
		return d.choose(ctx, h, old, in.Resources, problems)
	case FromView:
		views, err := d.resources.Views(ctx, by)
		views = append(views, resources.View{ID: old.ViewID, Name: old.View})
		byID := postgres.Index(views, func(v resources.View) int64 { return v.ID })
		if h.ViewID, h.View = in.View, byID[in.View].Name; h.View == "" {
			problems.Add("view", "choose")
		}
		return err
	case FromCollection:
		tree, err := d.resources.Tree(ctx)
		h.CollectionID, h.collection = in.Collection, tree.Branch(in.Collection).Name("cs")
		if h.collection == "" {
			problems.Add("collection", "choose")
		}
		return err
	}
	return nil
}

func (d *Desk) choose(
	ctx context.Context, h *defined, old Harvest, names []string, problems fault.Invalid,
) error {
	if _, tooMany := problems["resources"]; tooMany {
		return nil
	}
	for _, name := range names {
		if name == "" { // The picker's own field.
			continue
		}
		r, err := d.resources.Named(ctx, name)
		switch {
		case errors.Is(err, fault.ErrNotFound):
			problems.Add("resources", "unknown_resource", name)
		case err != nil:
			return err
		case r.Selection != resources.Accepted && !slices.Contains(old.Chosen, r.ID):
			problems.Add("resources", "resource_not_accepted", r.Title)
		case !slices.Contains(h.Chosen, r.ID):
			h.Chosen, h.chosen = append(h.Chosen, r.ID), append(h.chosen, r)
		}
	}
	if len(h.Chosen) == 0 {
		problems.Add("resources", "choose_one")
	}
	return nil
}
