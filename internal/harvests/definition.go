package harvests

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Source is where a harvest gets its seeds. Any harvest may have a list besides.
type Source string

// The sources.
const (
	FromChosen     Source = "chosen"
	FromAll        Source = "all"
	FromFrequency  Source = "frequency"
	FromView       Source = "view"
	FromCollection Source = "collection"
	FromList       Source = "list"
)

// Sources lists those that a kind of harvest can have, the usual one first.
func (k Kind) Sources() []Source {
	switch k {
	case Domain:
		return []Source{FromList}
	case Thematic:
		return []Source{FromCollection, FromList}
	}
	return []Source{FromChosen, FromFrequency, FromView, FromAll, FromList}
}

// Source gives the harvest's.
func (h Harvest) Source() Source {
	switch {
	case h.AllAccepted:
		return FromAll
	case h.Frequency != "":
		return FromFrequency
	case h.ViewID != 0:
		return FromView
	case h.CollectionID != 0:
		return FromCollection
	case len(h.Chosen) > 0:
		return FromChosen
	}
	return FromList
}

// Definition is what a curator fills in.
type Definition struct {
	Name   string `form:"name" validate:"required,line,max=200"`
	Kind   Kind   `form:"kind" validate:"oneof=selective thematic domain"`
	Source Source `form:"source"`
	// Resources are named by their address or title.
	Resources  []string         `form:"resources" validate:"max=1000,dive,line"`
	View       int64            `form:"view"`
	Collection int64            `form:"collection"`
	Scope      weburl.ScopeKind `form:"scope" validate:"omitempty,oneof=page prefix host domain"`
	// TypedSchedule also gives the frequency of the resources, where that is the source.
	TypedSchedule
	// Preset may be 0, for the kind's usual one.
	Preset int64 `form:"preset"`
	// Engine may be empty, for the preset's.
	Engine crawl.Engine `form:"engine"`
	TypedLimits
	// Steps are numbers of documents, set apart by commas.
	Steps   string `form:"steps"`
	Urgent  bool   `form:"urgent"`
	Notify  string `form:"notify" validate:"line,max=2000"`
	Version int64  `form:"version"`
}

// NewDefinition starts a harvest of that kind, to be run by hand.
func NewDefinition(kind Kind) Definition {
	return Definition{Kind: kind, Source: kind.Sources()[0], TypedSchedule: TypedSchedule{
		Time: usualTime,
	}}
}

// usualTime is one that summer time leaves alone.
const usualTime = "1:00"

// Definition gives the harvest for editing, with its chosen resources.
func (h Harvest) Definition(chosen []resources.Resource) Definition {
	in := Definition{
		Name: h.Name, Kind: h.Kind, Source: h.Source(), View: h.ViewID, Collection: h.CollectionID,
		Scope: h.Scope,
		Resources: postgres.Map(chosen, func(r resources.Resource) string {
			return r.Seed.URL.String()
		}),
		TypedSchedule: h.Schedule.Typed(), Preset: h.Preset.ID, TypedLimits: TypedLimitsOf(h.Limits),
		Steps: h.stepsText(), Urgent: h.Urgent, Notify: h.Notify, Version: h.Version,
		Engine: h.Limits.Engine,
	}
	if in.Every == "" {
		in.Time = usualTime
	}
	return in
}

func (h Harvest) stepsText() string {
	return strings.Join(postgres.Map(h.Steps, func(n int64) string {
		return strconv.FormatInt(n, 10)
	}), ", ")
}

// defined is a harvest with the names of what it takes.
type defined struct {
	Harvest
	chosen     []resources.Resource
	collection string
}

func (h defined) fields() audit.Fields {
	titles := postgres.Map(h.chosen, func(r resources.Resource) string { return r.Title })
	slices.Sort(titles)
	schedule := h.Schedule.Typed()
	if schedule.Every == "" {
		schedule.Time = ""
	}
	return append(audit.Fields{
		{"name", h.Name},
		{"kind", string(h.Kind)},
		{"source", string(h.Source())},
		{"resources", strings.Join(titles, "\n")},
		{"view", h.View},
		{"collection", h.collection},
		{"scope", string(h.Scope)},
		{"every", string(schedule.Every)},
		{"starts_on", schedule.From},
		{"ends_on", schedule.Until},
		{"time", schedule.Time},
		{"preset", h.Preset.Name},
		{"engine", string(h.Limits.Engine)},
		{"steps", h.stepsText()},
		{"urgent", audit.Flag(h.Urgent)},
		{"notify", h.Notify},
	}, TypedLimitsOf(h.Limits).fields()...)
}
