// Package findings holds the rules by which a result is judged. It knows no database.
package findings

import "slices"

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
