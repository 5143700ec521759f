// Package reach is the one way out to other servers: a dialer that refuses
// every address its operator has not allowed.
package reach

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// Public is the word that allows every address of the public internet.
const Public = "public"

// ErrRefused means that an address lies outside what may be dialled.
var ErrRefused = errors.New("outside the allowed addresses")

// Guard says which addresses may be dialled. The zero Guard allows none.
type Guard struct {
	public    bool
	networks  []netip.Prefix
	endpoints []netip.AddrPort
}

// Parse reads a list of "public", CIDR ranges and single addresses.
func Parse(list []string) (Guard, error) {
	var g Guard
	for _, item := range list {
		item = strings.TrimSpace(item)
		if item == Public {
			g.public = true
			continue
		}
		network, err := parseNetwork(item)
		if err != nil {
			return Guard{}, fmt.Errorf("%q is not %q, a CIDR range or an address", item, Public)
		}
		g.networks = append(g.networks, network)
	}
	return g, nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(text); err == nil {
		addr = plain(addr)
		return addr.Prefix(addr.BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err == nil && network.Addr().Is4In6() && network.Bits() >= 96 {
		network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-96)
	}
	return network.Masked(), err
}

// With returns a guard that also allows one port of one address.
func (g Guard) With(endpoint netip.AddrPort) Guard {
	endpoint = netip.AddrPortFrom(plain(endpoint.Addr()), endpoint.Port())
	g.endpoints = append(slices.Clip(g.endpoints), endpoint)
	return g
}

// Allows reports whether the endpoint may be dialled.
func (g Guard) Allows(endpoint netip.AddrPort) bool {
	addr := plain(endpoint.Addr())
	return g.public && isPublic(addr) ||
		slices.Contains(g.endpoints, netip.AddrPortFrom(addr, endpoint.Port())) ||
		slices.ContainsFunc(g.networks, func(n netip.Prefix) bool { return n.Contains(addr) })
}

// LeavesMachine reports whether anything but loopback is allowed.
func (g Guard) LeavesMachine() bool {
	remoteNetwork := func(n netip.Prefix) bool { return !n.Addr().IsLoopback() }
	remoteEndpoint := func(e netip.AddrPort) bool { return !e.Addr().IsLoopback() }
	return g.public ||
		slices.ContainsFunc(g.networks, remoteNetwork) ||
		slices.ContainsFunc(g.endpoints, remoteEndpoint)
}

// plain removes the spellings that would let an address slip past a range.
func plain(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }
