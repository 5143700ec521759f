package findings

import (
	"cmp"
	"maps"
)

// Threshold names a percentage at which a rule speaks up.
type Threshold string

// The thresholds.
const (
	// MissingShare is of a site's styles, scripts or images, and ErrorShare of all its addresses.
	MissingShare Threshold = "missing_percent"
	ErrorShare   Threshold = "error_percent"
	// Shrinking and Growth are from the reference.
	Shrinking Threshold = "shrink_percent"
	Growth    Threshold = "growth_percent"
	// SharedWords are those of the home page and the reference's.
	SharedWords Threshold = "words_percent"
	// Likeness is that of a replayed page and the live one, in picture and in text.
	Likeness Threshold = "likeness_percent"
)

// Thresholds holds those that are set. The others have their usual values.
type Thresholds map[Threshold]int64

// Names lists them all.
func Names() []Threshold {
	return []Threshold{MissingShare, ErrorShare, Shrinking, Growth, SharedWords, Likeness}
}

var usual = Thresholds{
	MissingShare: 5, ErrorShare: 20, Shrinking: 50, Growth: 200, SharedWords: 10, Likeness: 60,
}

// Of gives one.
func (t Thresholds) Of(name Threshold) int64 { return cmp.Or(t[name], usual[name]) }

// With gives these under overrides.
func (t Thresholds) With(overrides Thresholds) Thresholds {
	both := Thresholds{}
	maps.Copy(both, t)
	maps.Copy(both, overrides)
	return both
}

func (t Thresholds) reached(name Threshold, count, of int64) bool {
	return count > 0 && 100*count >= t.Of(name)*of
}

// isFar needs a change of at least least, so that a tiny site may gain or lose a little.
func (t Thresholds) isFar(now, before, least int64) bool {
	if now < before {
		return before-now >= least && t.reached(Shrinking, before-now, before)
	}
	return now-before >= least && t.reached(Growth, now-before, before)
}
