package web

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// protect sets the headers that shield a page, and refuses a write that comes
// from another origin. Cookies do not tell ports apart, so without that an
// archived page could post as the curator who is looking at it.
func (r *Router) protect(next echo.HandlerFunc) echo.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	policy := "default-src 'self'; base-uri 'none'; form-action 'self'; frame-src 'self' " +
		r.site.FrameSource + "; frame-ancestors " + cmp.Or(r.site.FramedBy, "'none'")
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-store")
		if !r.site.ReadOnly && origins.Check(c.Request()) != nil {
			return errOtherOrigin
		}
		return next(c)
	}
}

// AllowInlinePictures lets the page hold pictures that are stored nowhere.
func (c Context) AllowInlinePictures() {
	const name = "Content-Security-Policy"
	header := c.Response().Header()
	header.Set(name, header.Get(name)+"; img-src 'self' data:")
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
