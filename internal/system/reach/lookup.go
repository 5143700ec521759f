package reach

import (
	"context"
	"net"
	"net/netip"
	"slices"
)

// Lookup gives the addresses of a host in order, whether or not they may be
// dialled. Like DialContext, it makes no DNS query that could be of no use.
func (g Guard) Lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	if isLocalhost(host) {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{plain(addr)}, nil
	}
	if !g.LeavesMachine() {
		return nil, ErrRefused
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	for i, addr := range addrs {
		addrs[i] = plain(addr)
	}
	slices.SortFunc(addrs, netip.Addr.Compare)
	return addrs, err
}
