// Package findings holds the rules by which a result is judged. It knows no database.
package findings

import (
	"slices"

	"github.com/waadmin/waadmin/internal/qa/hollow"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	Unchecked Verdict = ""
	Pass      Verdict = "pass"
	Review    Verdict = "review"
	Fail      Verdict = "fail"
)

// Verdicts lists what a check may say.
func Verdicts() []Verdict { return []Verdict{Pass, Review, Fail} }

// Kind is a kind of fault. The kinds of package hollow are among them.
type Kind string

// The kinds.
const (
	Unreachable Kind = "unreachable"
	SeedError   Kind = "seed-error"
	Forbidden   Kind = "robots"
	Moved       Kind = "moved"
	BrokeOff    Kind = "broke-off"
	LeftOut     Kind = "left-out"

	MissingStyles  Kind = "missing-styles"
	MissingScripts Kind = "missing-scripts"
	MissingImages  Kind = "missing-images"
	Errors         Kind = "errors"
	Truncated      Kind = "truncated"
	Limit          Kind = "limit"
	Trap           Kind = "trap"

	Documents Kind = "documents"
	Bytes     Kind = "bytes"
	Types     Kind = "media-types"
	Changed   Kind = "text-changed"

	LooksDifferent Kind = "looks-different"
	TextLost       Kind = "text-lost"
	ReplayMisses   Kind = "replay-misses"
)

// Remedy is something to do about a finding.
type Remedy string

// The remedies.
const (
	Patch    Remedy = "patch"
	Again    Remedy = "again"
	Browser  Remedy = "browser"
	Raise    Remedy = "raise"
	Exclude  Remedy = "exclude"
	Move     Remedy = "move"
	Record   Remedy = "record"
	Reselect Remedy = "reselect"
)

type rule struct {
	Kind
	Verdict
	remedies []Remedy
}

// rules has the worst kind first, and for each its best remedy first.
var rules = []rule{
	{Unreachable, Fail, []Remedy{Again, Reselect}},
	{SeedError, Fail, []Remedy{Again, Browser, Reselect}},
	{Forbidden, Fail, []Remedy{Record, Again}},
	{BrokeOff, Fail, []Remedy{Again}},
	{Kind(hollow.Parked), Fail, []Remedy{Reselect}},
	{Kind(hollow.NotFound), Fail, []Remedy{Again, Reselect}},
	{Kind(hollow.ErrorPage), Fail, []Remedy{Again}},
	{Kind(hollow.Challenge), Fail, []Remedy{Browser, Record}},
	{Kind(hollow.Login), Fail, []Remedy{Record}},
	{Kind(hollow.Consent), Fail, []Remedy{Browser, Record}},
	{Kind(hollow.Shell), Fail, []Remedy{Browser, Record}},
	{Kind(hollow.Blank), Fail, []Remedy{Again, Browser}},
	{Moved, Fail, []Remedy{Move, Reselect}},
	{Changed, Review, []Remedy{Reselect}},
	{Trap, Review, []Remedy{Exclude}},
	{MissingStyles, Review, []Remedy{Patch}},
	{MissingScripts, Review, []Remedy{Patch}},
	{MissingImages, Review, []Remedy{Patch}},
	{Errors, Review, []Remedy{Patch, Again}},
	{Truncated, Review, []Remedy{Raise, Again}},
	{Limit, Review, []Remedy{Raise}},
	{Documents, Review, []Remedy{Again, Browser}},
	{Bytes, Review, []Remedy{Again, Browser}},
	{Types, Review, []Remedy{Again, Browser}},
	{TextLost, Review, []Remedy{Browser, Record}},
	{LooksDifferent, Review, []Remedy{Again, Record}},
	{ReplayMisses, Review, []Remedy{Patch, Browser}},
	{LeftOut, Review, nil},
}

// Kinds lists them all, the worst first.
func Kinds() (all []Kind) {
	for _, r := range rules {
		all = append(all, r.Kind)
	}
	return all
}

func (k Kind) rank() int {
	return slices.IndexFunc(rules, func(r rule) bool { return r.Kind == k })
}

// Verdict is what a finding of this kind makes of its result.
func (k Kind) Verdict() Verdict { return rules[max(k.rank(), 0)].Verdict }

// Remedies lists what may help, the best first.
func (k Kind) Remedies() []Remedy { return slices.Clone(rules[max(k.rank(), 0)].remedies) }

// MayBeNormal is false for the kinds that leave nothing to show.
func (k Kind) MayBeNormal() bool {
	return k.rank() > BrokeOff.rank() && k != LeftOut
}

// Finding is one fault, with its evidence.
type Finding struct {
	Kind Kind `json:"kind"`
	// Count of Of are affected, or Count is the figure now and Of that of the reference.
	Count int64 `json:"count,omitempty"`
	Of    int64 `json:"of,omitempty"`
	// Detail is words from the page, an address, a rule, a limit or a type.
	Detail   string   `json:"detail,omitempty"`
	Examples []string `json:"examples,omitempty"`
	// Normal says that it is accepted for this site, and does not count.
	Normal bool `json:"normal,omitempty"`
}

// List is a result's findings, the worst first.
type List []Finding

// Loud leaves out those that are normal.
func (l List) Loud() List {
	return slices.DeleteFunc(slices.Clone(l), func(f Finding) bool { return f.Normal })
}

// Kinds gives those of the loud ones.
func (l List) Kinds() []Kind {
	kinds := []Kind{}
	for _, f := range l.Loud() {
		kinds = append(kinds, f.Kind)
	}
	return kinds
}

// Find gives the one of a kind, or zero.
func (l List) Find(k Kind) Finding {
	if i := slices.IndexFunc(l, func(f Finding) bool { return f.Kind == k }); i >= 0 {
		return l[i]
	}
	return Finding{}
}

// Verdict is that of the worst.
func (l List) Verdict() Verdict {
	if loud := l.Loud(); len(loud) > 0 {
		return loud[0].Kind.Verdict()
	}
	return Pass
}

// Severity orders results: by their worst finding, and then by how many they have.
func (l List) Severity() int {
	if loud := l.Loud(); len(loud) > 0 {
		return 100*(len(rules)-loud[0].Kind.rank()) + len(loud)
	}
	return 0
}
