package traps

import (
	"cmp"
	"slices"
)

const (
	// margin is how many days before its first event and after its last a calendar is followed.
	margin = 2 * daysInYear
	// patience is how many empty pages must have been seen on that side.
	patience = 24
	// A link that goes more than a step beyond the margin may be the way to a distant
	// event or into an archive, so maxLeaps of those are tried on each side.
	step     = 62
	maxLeaps = 50

	maxCalendars = 64
	// calendarMemory is how many of its latest texts a calendar knows again.
	calendarMemory = 32
)

// calendars holds the families of dated pages, the latest seen first.
type calendars []calendar

type calendar struct {
	Family uint64   `json:"family"`
	Sure   bool     `json:"sure"`
	Texts  []uint32 `json:"texts"`
	// Past counts days backwards, so that both sides work alike.
	Past   side `json:"past"`
	Future side `json:"future"`
}

// side is one end of a calendar.
type side struct {
	// Edge is the farthest day whose page had a text of its own.
	Edge int64 `json:"edge"`
	// Empty counts the pages beyond Edge.
	Empty int `json:"empty"`
	Leaps int `json:"leaps"`
}

func (c calendars) index(d date) int {
	family := hash(d.origin, d.family)
	return slices.IndexFunc(c, func(c calendar) bool { return c.Family == family })
}

func (c calendars) refuse(d date) bool {
	at := c.index(d)
	return at >= 0 && c[at].Sure && (c[at].Future.refuse(d.day) || c[at].Past.refuse(-d.day))
}

func (c *calendars) saw(d date, fingerprint uint32) {
	found := c.take(d)
	isNew := !touch(&found.Texts, fingerprint, calendarMemory)
	found.Sure = found.Sure || d.sure
	found.Future.saw(d.day, isNew)
	found.Past.saw(-d.day, isNew)
	*c = slices.Insert(*c, 0, found)
}

// take removes d's calendar from the list, or makes one and room for it.
func (c *calendars) take(d date) calendar {
	if at := c.index(d); at >= 0 {
		found := (*c)[at]
		*c = slices.Delete(*c, at, at+1)
		return found
	}
	if len(*c) >= maxCalendars {
		c.evict()
	}
	return calendar{
		Family: hash(d.origin, d.family),
		Past:   side{Edge: -d.day}, Future: side{Edge: d.day},
	}
}

// evict forgets the calendar that looks least like a trap, among the half seen longest ago.
func (c *calendars) evict() {
	least := slices.MinFunc((*c)[len(*c)/2:], func(a, b calendar) int {
		return cmp.Compare(a.Past.Empty+a.Future.Empty, b.Past.Empty+b.Future.Empty)
	})
	*c = slices.DeleteFunc(*c, func(c calendar) bool { return c.Family == least.Family })
}

func (s *side) saw(day int64, isNew bool) {
	switch {
	case day <= s.Edge:
	case isNew:
		*s = side{Edge: day}
	default:
		s.Empty++
	}
}

func (s *side) refuse(day int64) bool {
	switch {
	case s.Empty < patience || day <= s.Edge+margin:
		return false
	case day > s.Edge+margin+step && s.Leaps < maxLeaps:
		s.Leaps++
		return false
	}
	return true
}
