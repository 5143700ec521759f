package reach

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"syscall"
)

// DialContext connects to addr as a net.Dialer does, or fails with ErrRefused.
// The check comes after the name is resolved, so the address checked is the
// address dialled. No proxy is used.
func (g Guard) DialContext(ctx context.Context, network, addr string) (net.Conn, error) {
	targets, err := g.targets(addr)
	if err != nil {
		return nil, fmt.Errorf("dial %s: %w", addr, err)
	}
	dialer := net.Dialer{Control: g.control}
	var cause error
	for _, target := range targets {
		conn, err := dialer.DialContext(ctx, network, target)
		if err == nil {
			return conn, nil
		}
		// The failure of an allowed address says more than a refusal.
		if cause == nil || errors.Is(cause, ErrRefused) && !errors.Is(err, ErrRefused) {
			cause = err
		}
	}
	return nil, cause
}

// targets lists what to dial for addr. It leaves a name to the resolver only
// if the answer could be of use, since a DNS query leaves the machine too.
func (g Guard) targets(addr string) ([]string, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	if isLocalhost(host) {
		return []string{net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("::1", port)}, nil
	}
	if _, err := netip.ParseAddr(host); err != nil && !g.LeavesMachine() {
		return nil, ErrRefused
	}
	return []string{addr}, nil
}

func isLocalhost(host string) bool {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

func (g Guard) control(_, address string, _ syscall.RawConn) error {
	endpoint, err := netip.ParseAddrPort(address)
	if err != nil || !g.Allows(endpoint) {
		return ErrRefused
	}
	return nil
}
