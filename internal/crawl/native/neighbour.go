package native

import (
	"net/netip"
	"slices"

	"github.com/waadmin/waadmin/internal/weburl"
)

// isOwnHost keeps Settings.SameServer from widening a prefix to its whole host.
func (s *seed) isOwnHost(u weburl.URL) bool {
	return weburl.Scope{Kind: weburl.Host, URL: s.Scope.URL}.Covers(u)
}

// besideOn gives the marks that u inherits if it is on t's host, and that is a neighbour.
func (t *task) besideOn(u weburl.URL) marks {
	if t.is(neighbour) && t.url.Host() == u.Host() {
		return inside | neighbour
	}
	return 0
}

// decide turns a candidate into a link, or drops it, by its host's addresses.
func (s *seed) decide(t *task, addresses []netip.Addr) {
	s.close(t)
	t.flip(candidate)
	t.marks &^= postponed
	own, err := netip.ParseAddr(s.Result.Address)
	if err == nil && slices.Contains(addresses, own) {
		t.marks, t.outside = t.marks|inside|neighbour, 0
	}
	if t.is(inside | wanted) {
		s.add(t)
	}
	s.advance()
}
