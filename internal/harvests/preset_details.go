package harvests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// PresetDetails are a preset as a curator fills it in.
type PresetDetails struct {
	Name string `form:"name" validate:"required,line,max=200"`
	// Engine may be empty, for the built-in HTTP crawler.
	Engine crawl.Engine `form:"engine"`
	TypedBrowsing
	Profile      int64 `form:"profile"`
	BlockAdverts bool  `form:"block_adverts"`
	// TypedLimits that are empty take the crawler's defaults.
	TypedLimits
	MaxMinutes     string `form:"max_minutes"`
	FileMegabytes  string `form:"file_megabytes"`
	RunDocuments   string `form:"run_documents"`
	RunGigabytes   string `form:"run_gigabytes"`
	RunHours       string `form:"run_hours"`
	PerAddress     string `form:"per_address"`
	Bandwidth      string `form:"bandwidth"`
	ExtraHops      string `form:"extra_hops"`
	Keywords       string `form:"link_keywords" validate:"line,max=2000"`
	SameServer     bool   `form:"same_server"`
	Conditional    bool   `form:"conditional"`
	OnlyContracted bool   `form:"only_contracted"`
	Include        string `form:"include" validate:"text,max=50000"`
	Exclude        string `form:"exclude" validate:"text,max=50000"`

	Overrides []TypedOverride `form:"overrides"`
	Version   int64           `form:"version"`

	profileName string
}

// TypedOverride is a row of a preset's form. One without an address is passed over.
type TypedOverride struct {
	// URL is a domain, with its subdomains, or the address of a seed.
	URL string `form:"url"`
	TypedLimits
}

// Details gives the preset for editing.
func (p Preset) Details() PresetDetails {
	limits := crawl.Limits{
		MaxHops: &p.MaxHops, MaxDocuments: &p.MaxDocuments, MaxBytes: postgres.Nullable(p.MaxBytes),
		Delay: &p.Delay, Robots: p.Robots,
	}
	in := PresetDetails{
		Engine: p.Engine, TypedBrowsing: typedBrowsingOf(p.Browsing), BlockAdverts: p.BlockAdverts,
		Profile: p.ProfileID, profileName: p.Profile,
		Name: p.Name, TypedLimits: TypedLimitsOf(limits), Version: p.Version,
		MaxMinutes:    limitText(p.MaxTime, float64(time.Minute)),
		FileMegabytes: limitText(p.MaxFileBytes, megabyte),
		RunDocuments:  limitText(p.RunDocuments, 1), RunGigabytes: limitText(p.RunBytes, gigabyte),
		RunHours: limitText(p.RunTime, float64(time.Hour)), ExtraHops: limitText(p.ExtraHops, 1),
		PerAddress: limitText(cmp.Or(p.PerAddress, crawl.DefaultPerAddress), 1),
		Bandwidth:  limitText(p.Bandwidth, megabyte),
		Keywords:   strings.Join(p.Keywords, ", "), SameServer: p.SameServer,
		OnlyContracted: p.OnlyContracted, Conditional: p.Conditional,
		Include: strings.Join(p.Include, "\n"), Exclude: strings.Join(p.Exclude, "\n"),
		Overrides: postgres.Map(p.Overrides, func(o crawl.Override) TypedOverride {
			return TypedOverride{o.Scope.URL.String(), TypedLimitsOf(o.Limits)}
		}),
	}
	// The engine has no such limit, so none is shown.
	if p.Engine.IsOutside() {
		in.PerAddress = ""
	}
	if p.Engine == crawl.Browsertrix {
		in.FileMegabytes = ""
	}
	return in
}

func (in PresetDetails) read() (Preset, fault.Invalid) {
	problems := fault.Check(in)
	amount := func(name, text string, unit float64, least, most int) int64 {
		return postgres.Value(readAmount(problems, name, text, unit, least, most))
	}
	p := Preset{Name: in.Name, Policy: Policy{
		Settings:       crawl.DefaultSettings().With(in.TypedLimits.read(problems, "")),
		OnlyContracted: in.OnlyContracted,
		RunDocuments:   amount("run_documents", in.RunDocuments, 1, 0, 2e9),
		RunBytes:       amount("run_gigabytes", in.RunGigabytes, gigabyte, 0, 1e7),
		RunTime:        time.Duration(amount("run_hours", in.RunHours, float64(time.Hour), 0, 1e4)),
	}}
	p.MaxTime = time.Duration(amount("max_minutes", in.MaxMinutes, float64(time.Minute), 0, 1e6))
	p.MaxFileBytes = cmp.Or(
		amount("file_megabytes", in.FileMegabytes, megabyte, 1, 1e5), p.MaxFileBytes)
	p.PerAddress = int(amount("per_address", in.PerAddress, 1, 1, 64))
	p.Bandwidth = amount("bandwidth", in.Bandwidth, megabyte, 0, 1e5)
	p.ExtraHops, p.SameServer = int(amount("extra_hops", in.ExtraHops, 1, 0, 10)), in.SameServer
	p.Conditional = in.Conditional
	p.Keywords = ruleLines(strings.ReplaceAll(in.Keywords, ",", "\n"))
	p.Include = readRules(problems, "include", in.Include)
	p.Exclude = readRules(problems, "exclude", in.Exclude)
	for i, row := range in.Overrides {
		if row.URL != "" {
			p.Overrides = append(p.Overrides, row.read(problems, fmt.Sprintf("overrides[%d].", i)))
		}
	}
	p.Engine, p.Browsing = cmp.Or(in.Engine, crawl.Native), in.TypedBrowsing.read(problems)
	p.BlockAdverts, p.ProfileID = in.BlockAdverts, in.Profile
	if !slices.Contains(crawl.Engines(), p.Engine) {
		problems.Add("engine", "choose")
	}
	for _, name := range p.Unsupported() {
		problems.Add(name, "engine_cannot")
	}
	return p, problems
}

func (in TypedOverride) read(problems fault.Invalid, prefix string) crawl.Override {
	scope, _ := problems.Closest(prefix+"url", in.URL, "")
	if domain, err := weburl.NewScope(weburl.Domain, scope.URL); scope.Kind == weburl.Host &&
		err == nil {
		scope = domain
	}
	return crawl.Override{Scope: scope, Limits: in.TypedLimits.read(problems, prefix)}
}

// Fields are the values as the history has them.
func (in PresetDetails) Fields() audit.Fields {
	overrides := postgres.Map(in.Overrides, func(o TypedOverride) string {
		values := postgres.Map(o.fields(), func(field [2]string) string {
			return cmp.Or(field[1], "–")
		})
		return o.URL + " " + strings.Join(values, " / ")
	})
	first := audit.Fields{{"engine", string(in.Engine)}, {"profile", in.profileName}}
	if in.Engine.RunsScripts() {
		first = append(first, in.TypedBrowsing.fields()...)
	}
	return slices.Concat(first, in.TypedLimits.fields(), audit.Fields{
		{"block_adverts", audit.Flag(in.BlockAdverts)},
		{"name", in.Name},
		{"max_minutes", in.MaxMinutes},
		{"file_megabytes", in.FileMegabytes},
		{"run_documents", in.RunDocuments},
		{"run_gigabytes", in.RunGigabytes},
		{"run_hours", in.RunHours},
		{"per_address", in.PerAddress},
		{"bandwidth", in.Bandwidth},
		{"extra_hops", in.ExtraHops},
		{"link_keywords", in.Keywords},
		{"same_server", audit.Flag(in.SameServer)},
		{"conditional", audit.Flag(in.Conditional)},
		{"only_contracted", audit.Flag(in.OnlyContracted)},
		{"include", in.Include},
		{"exclude", in.Exclude},
		{"overrides", strings.Join(overrides, "\n")},
	})
}
