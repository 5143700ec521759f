package acl

import (
	"math"
	"time"
)

// The bounds of a period that has no dates.
const (
	dawn    int64 = math.MinInt64
	forever int64 = math.MaxInt64
)

// pywb reads only the years 1900 to 2999. These are 1901 and 2999.
const earliest, latest = -2177452800, 32472144000

// period runs from one Unix second up to another. Its zero value is empty.
type period struct{ from, before int64 }

var always = period{dawn, forever}

// closedPeriod rounds outward, since pywb knows a capture's time to the second.
func closedPeriod(from, before *time.Time) period {
	p := always
	if from != nil && from.Unix() > earliest {
		p.from = min(from.Unix(), latest)
	}
	if before != nil && before.Unix() < latest {
		p.before = max(before.Add(time.Second-1).Unix(), earliest)
	}
	return p
}

func (p period) isEmpty() bool { return p.from >= p.before }

func (p period) hasTwoDates() bool { return !p.isEmpty() && p.from != dawn && p.before != forever }

// isApartFrom reports whether there is open time between the two periods.
func (p period) isApartFrom(q period) bool {
	return !p.isEmpty() && !q.isEmpty() && (p.before < q.from || q.before < p.from)
}

// join is the shortest period that holds both.
func (p period) join(q period) period {
	switch {
	case q.isEmpty():
		return p
	case p.isEmpty():
		return q
	}
	return period{min(p.from, q.from), max(p.before, q.before)}
}
