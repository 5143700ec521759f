package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
)

type harvestCommand struct {
	Create harvestCreateCommand `cmd:"" help:"Define a harvest."`
	Seeds  harvestSeedsCommand  `cmd:"" help:"Replace a harvest's list of seeds."`
	Plan   harvestPlanCommand   `cmd:"" help:"Say how many seeds and jobs a run would have."`
	Start  harvestRunCommand    `cmd:"" name:"run" help:"Start a harvest, or join its unfinished run."`
}

type harvestCreateCommand struct {
	Name   string        `arg:"" help:"The harvest's name."`
	Kind   harvests.Kind `default:"selective" enum:"selective,thematic,domain" help:"${enum}."`
	Seeds  string        `placeholder:"FILE" help:"A list of seeds (default: every accepted resource)."`
	Preset string        `placeholder:"NAME" help:"The preset (default: the kind's own). Limits given here override it."`
	crawlFlags
	Steps    string             `placeholder:"N,N" help:"Smaller limits of documents to go through first."`
	Every    harvests.Frequency `default:"" enum:",once,yearly,half-yearly,quarterly,bimonthly,monthly,weekly,daily" help:"How often it starts by itself: once, yearly, half-yearly, quarterly, bimonthly, monthly, weekly or daily."`
	StartsOn string             `placeholder:"DATE" help:"The day of the first such run (default: today)."`
	EndsOn   string             `placeholder:"DATE" help:"The last day for one."`
	StartsAt string             `default:"1:00" help:"Their time of day."`
	Urgent   bool               `help:"Go ahead of other harvests."`
	Notify   string             `placeholder:"EMAILS" help:"Who else is told of a run's end or trouble."`
}

func (c *harvestCreateCommand) Run(
	ctx context.Context, g *globals, con console, parsed *kong.Context,
) error {
	in, err := c.definition(parsed)
	if err != nil {
		return err
	}
	var list *harvests.SeedList
	if c.Seeds != "" {
		file, err := os.Open(c.Seeds)
		if err != nil {
			return err
		}
		defer file.Close()
		list = &harvests.SeedList{File: file, Scope: in.Scope}
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		if in.Preset, err = c.presetID(ctx, a); err != nil {
			return err
		}
		if _, err := a.Harvests.Create(ctx, accounts.CommandLine(), in, list); err != nil {
			return err
		}
		_, err := fmt.Fprintf(con.out, "Created harvest %q.\n", c.Name)
		return err
	})
}

func (c *harvestCreateCommand) definition(parsed *kong.Context) (harvests.Definition, error) {
	in := harvests.Definition{
		Name: c.Name, Kind: c.Kind, Source: harvests.FromList, Steps: c.Steps,
		Urgent: c.Urgent, Notify: c.Notify, TypedLimits: harvests.TypedLimitsOf(c.givenLimits(parsed)),
		TypedSchedule: harvests.TypedSchedule{
			Every: c.Every, From: c.StartsOn, Until: c.EndsOn, Time: c.StartsAt,
		},
	}
	if wasGiven(parsed, "engine") {
		in.Engine = c.Engine
	}
	// The flag's default must replace neither the curators' scopes nor a domain's.
	if wasGiven(parsed, "scope") || c.Seeds != "" && c.Kind != harvests.Domain {
		in.Scope = c.Scope
	}
	if c.Seeds == "" {
		if in.Source = harvests.FromAll; c.Kind != harvests.Selective {
			return in, fmt.Errorf("a %s harvest needs --seeds", c.Kind)
		}
	}
	_, err := c.settings()
	return in, err
}

// givenLimits leaves to the preset what no flag names.
func (c *harvestCreateCommand) givenLimits(parsed *kong.Context) (l crawl.Limits) {
	for flag, set := range map[string]func(){
		"max-hops":      func() { l.MaxHops = &c.MaxHops },
		"max-documents": func() { l.MaxDocuments = &c.MaxDocuments },
		"max-bytes":     func() { l.MaxBytes = &c.MaxBytes },
		"delay":         func() { l.Delay = &c.Delay },
		"robots":        func() { l.Robots = c.Robots },
	} {
		if wasGiven(parsed, flag) {
			set()
		}
	}
	return l
}

func (c *harvestCreateCommand) presetID(ctx context.Context, a *app.App) (int64, error) {
	presets, err := a.Harvests.Presets(ctx)
	if err != nil || c.Preset == "" {
		return 0, err
	}
	for _, p := range presets {
		if strings.EqualFold(p.Name, c.Preset) {
			return p.ID, nil
		}
	}
	return 0, fmt.Errorf("--preset: there is no preset %q", c.Preset)
}

func wasGiven(parsed *kong.Context, flag string) bool {
	return os.Getenv("WAADMIN_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))) != "" ||
		slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool {
			return p.Flag != nil && p.Flag.Name == flag
		})
}
