package findings

import (
	"slices"

	"github.com/waadmin/waadmin/internal/qa/hollow"
)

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
