package harvests

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Question asks what a preset would do with an address.
type Question struct {
	// Seed may be empty: the address is then its own.
	Seed string `form:"seed"`
	URL  string `form:"url"`
	// Crawl asks for a small trial crawl from the address as well.
	Crawl bool `form:"crawl"`
}

// Answer is what a preset does with an address.
type Answer struct {
	// Verdict is the last part of a text's key, and Rule the rule or pattern behind it.
	Verdict, Rule string
	Taken         bool
	// Settings are those of the seed, with its overrides.
	Settings crawl.Settings
	// Result and Lines are those of a trial crawl.
	Result crawl.Result
	Lines  []crawl.Line
}

// A trial crawl takes at most so many documents, and so long.
const (
	TrialDocuments = 15
	TrialTime      = 20 * time.Second
)

// Try judges an address by the settings alone. A trial crawl stores nothing.
func (d *Desk) Try(
	ctx context.Context, by accounts.User, p Preset, in Question,
) (a Answer, err error) {
	defer fault.Wrap(&err, "try an address")
	problems := fault.Invalid{}
	target, _ := problems.Scope("url", in.URL, "")
	seed := target
	if in.Seed != "" {
		seed, _ = problems.Scope("seed", in.Seed, "")
	}
	settings, err := d.Settings(ctx)
	if err := cmp.Or(by.May(accounts.Harvest), problems.Err(), err); err != nil {
		return a, err
	}
	rules, err := d.access.Rules(ctx, seed.URL)
	if a = judge(p.Policy, settings, seed, target.URL); a.Taken && p.OnlyContracted &&
		!contracted(rules) {
		a.Verdict, a.Taken = "no_contract", false
	}
	if a.Settings = p.For(seed.URL); err == nil && in.Crawl && a.Taken {
		err = d.trialCrawl(ctx, &a, target, p.Policy, settings)
	}
	return a, err
}

// Explain says what a run's own settings make of an address, for one of its seeds.
func (d *Desk) Explain(ctx context.Context, run Run, r Result, u weburl.URL) (Answer, error) {
	settings, err := d.Settings(ctx)
	run.Exclude = slices.Concat(run.Exclude, run.Exclusions)
	return judge(run.Policy, settings, weburl.Scope{Kind: r.Scope, URL: r.Seed}, u), err
}

func judge(p Policy, s Settings, seed weburl.Scope, u weburl.URL) Answer {
	match := func(lines []string) string {
		rules, _ := crawl.ParseRules(lines) // They were checked when they were saved.
		return rules.Match(u)
	}
	for _, list := range []struct {
		verdict string
		rules   []string
	}{
		{"opted_out", ruleLines(s.OptOuts)},
		{"listed_trap", ruleLines(s.Traps)},
		{"excluded", p.Excluded()},
	} {
		if rule := match(list.rules); rule != "" {
			return Answer{Verdict: list.verdict, Rule: rule}
		}
	}
	address := postgres.SearchText(u.Display())
	keyword := slices.IndexFunc(p.Keywords, func(word string) bool {
		return strings.Contains(address, postgres.SearchText(word))
	})
	switch trap, isTrap := traps.Obvious(u); {
	case isTrap && u != seed.URL:
		return Answer{Verdict: "trap", Rule: trap.Pattern}
	case seed.Around().Covers(u):
		return Answer{Verdict: "in_scope", Taken: true}
	case match(p.Include) != "":
		return Answer{Verdict: "included", Rule: match(p.Include), Taken: true}
	case keyword >= 0:
		return Answer{Verdict: "keyword", Rule: p.Keywords[keyword], Taken: true}
	case p.ExtraHops > 0 || p.SameServer || len(p.Keywords) > 0:
		return Answer{Verdict: "depends"}
	}
	return Answer{Verdict: "outside"}
}

func (d *Desk) trialCrawl(
	ctx context.Context, a *Answer, seed weburl.Scope, p Policy, all Settings,
) (err error) {
	s := all.bind(a.Settings)
	s.MaxDocuments, s.MaxTime, s.Overrides = min(s.MaxDocuments, TrialDocuments), TrialTime, nil
	if s.Engine != crawl.Browsertrix {
		s.MaxFileBytes = min(s.MaxFileBytes, 10*megabyte)
	}
	limited, cancel := context.WithTimeout(ctx, 2*TrialTime)
	defer cancel()
	job := crawl.Job{Name: "trial", Seeds: []weburl.Scope{seed}, Settings: s, Template: all.Template}
	if err = d.equip(limited, &job, p); err == nil {
		err = d.backends[s.Engine].Run(limited, job, trialSink{a})
	}
	if waits, must := errors.AsType[crawl.NotNow](err); must {
		return fault.Field(fault.Whole, "cannot_try", waits.Error())
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		a.Result.Stop, err = crawl.TimeLimit, nil
	}
	return err
}

// trialSink keeps the log, and lets the files go.
type trialSink struct{ *Answer }

func (trialSink) Report(context.Context, []crawl.Result) {}

func (s trialSink) Keep(_ context.Context, batch crawl.Batch) error {
	s.Result = batch.Results[0]
	log, err := os.ReadFile(cmp.Or(batch.Log, os.DevNull))
	for line := range strings.Lines(string(log)) {
		s.Lines = append(s.Lines, crawl.ParseLine(line))
	}
	return err
}
