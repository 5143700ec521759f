package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// InReadingRoom reports whether the client is at one of the library's addresses.
// What an unknown proxy passes on is not, wherever that proxy stands.
func (c Context) InReadingRoom() bool {
	req, config := c.Request(), c.router.config
	peer, _ := netip.ParseAddrPort(req.RemoteAddr)
	passedOn := req.Header.Get("X-Forwarded-For") != "" || req.Header.Get("Forwarded") != ""
	if passedOn && !within(config.Proxies, peer.Addr()) {
		return false
	}
	client, err := netip.ParseAddr(c.RealIP())
	return err == nil && within(config.ReadingRoom, client)
}

// clientAddress finds the client behind trusted proxies: the last address in
// X-Forwarded-For that is not a proxy's. Where a proxy names no client, there
// is none, since the proxy's own address may well lie in the reading room.
func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	return func(req *http.Request) string {
		peer, err := netip.ParseAddrPort(req.RemoteAddr)
		client := peer.Addr()
		forwarded := strings.Split(strings.Join(req.Header.Values("X-Forwarded-For"), ","), ",")
		for _, hop := range slices.Backward(forwarded) {
			if err != nil || !within(proxies, client) {
				break
			}
			client, err = netip.ParseAddr(strings.TrimSpace(hop))
		}
		if err != nil {
			return ""
		}
		return client.Unmap().String()
	}
}

func within(ranges []netip.Prefix, address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Contains(address) })
}
