// Package traps tells the families of addresses that have no end from real content.
package traps

import (
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Watch follows the crawl of one seed. It is not safe for concurrent use.
type Watch struct{}

// New returns a Watch that has seen nothing.
func New() *Watch { return &Watch{} }

// Admit is asked once for each new link in scope. It gives false for one in a trap.
func (w *Watch) Admit(u weburl.URL) (crawl.Trap, bool) { return crawl.Trap{}, true }

// Saw is told the Fingerprint of each HTML page that was fetched.
func (w *Watch) Saw(u weburl.URL, fingerprint uint64) {}

// MarshalBinary writes the state for a checkpoint.
func (w *Watch) MarshalBinary() ([]byte, error) { return nil, nil }

// UnmarshalBinary reads what MarshalBinary wrote.
func (w *Watch) UnmarshalBinary(data []byte) error { return nil }

// Fingerprint is a hash of a page's visible text, without its dates.
func Fingerprint(body []byte) uint64 { return 0 }

// SeenKey is the address without session ids.
func SeenKey(u weburl.URL) string { return u.String() }

// Obvious gives true, with the trap, if the address alone shows that it is in one.
func Obvious(u weburl.URL) (crawl.Trap, bool) { return crawl.Trap{}, false }
