// Package traps tells the families of addresses that have no end from real content.
//
// A page left out may be lost for good, and a trap followed costs only part of
// a seed's limit. So in doubt every rule admits.
package traps

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The values of crawl.Trap.Kind.
const (
	RepeatingPath = "repeating-path"
	Session       = "session"
	Calendar      = "calendar"
	Filters       = "filters"
)

// Watch follows the crawl of one seed. It is not safe for concurrent use.
type Watch struct{ state state }

type state struct {
	Loops     loops     `json:"loops,omitzero"`
	Sessions  sessions  `json:"sessions,omitzero"`
	Calendars calendars `json:"calendars,omitzero"`
	Filters   filters   `json:"filters,omitzero"`
}

// New returns a Watch that has seen nothing.
func New() *Watch { return &Watch{} }

// Obvious gives true, with the trap, if the address alone shows that it is in one.
// A session id does not: the page may have no other address.
func Obvious(u weburl.URL) (crawl.Trap, bool) {
	return split(u).obvious()
}

func (a address) obvious() (crawl.Trap, bool) {
	if pattern := a.repetition(); pattern != "" {
		return a.trap(RepeatingPath, pattern), true
	}
	if d, ok := a.date(); ok && d.isAbsurd() {
		return a.trap(Calendar, d.pattern()), true
	}
	return crawl.Trap{}, false
}

// Admit is asked once for each new link in scope. It gives false for one in a trap.
func (w *Watch) Admit(u weburl.URL) (crawl.Trap, bool) {
	a := split(u)
	if trap, ok := a.obvious(); ok {
		return trap, false
	}
	if pattern := w.state.Loops.refuse(a); pattern != "" {
		return a.trap(RepeatingPath, pattern), false
	}
	if d, ok := a.date(); ok && w.state.Calendars.refuse(d) {
		return a.trap(Calendar, d.pattern()), false
	}
	if w.state.Filters.refuse(a) {
		return a.trap(Filters, a.filterPattern()), false
	}
	if a.session != "" && w.state.Sessions.refuse(a) {
		return a.sessionTrap(), false
	}
	return crawl.Trap{}, true
}

// Saw is told the Fingerprint of each HTML page that was fetched.
func (w *Watch) Saw(u weburl.URL, fingerprint uint64) {
	a, short := split(u), uint32(fingerprint>>32^fingerprint)
	w.state.Loops.saw(a, short)
	if d, ok := a.date(); ok {
		w.state.Calendars.saw(d, short)
	}
}

// MarshalBinary writes the state for a checkpoint.
func (w *Watch) MarshalBinary() ([]byte, error) { return json.Marshal(w.state) }

// UnmarshalBinary reads what MarshalBinary wrote. No data is a Watch that has seen nothing.
func (w *Watch) UnmarshalBinary(data []byte) error {
	var read state
	if len(data) > 0 {
		if err := json.Unmarshal(data, &read); err != nil {
			return fmt.Errorf("read the watch for traps: %w", err)
		}
	}
	w.state = read
	return nil
}

// trap takes a regular expression for what follows the origin. One made without
// the address's session id would not match the address, so the id stands for it.
func (a address) trap(kind, expression string) crawl.Trap {
	if a.session != "" {
		expression = a.sessionPattern()
	}
	pattern := crawl.RegexpMark + "^" + regexp.QuoteMeta(a.url.Origin()) + expression
	return crawl.Trap{Kind: kind, Pattern: pattern, Example: a.url.String()}
}
