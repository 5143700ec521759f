package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// protect sets the headers that shield a page, and refuses a write that comes
// from another origin. Cookies do not tell ports apart, so without that an
// archived page could post as the curator who is looking at it.
func (r *Router) protect(next echo.HandlerFunc) echo.HandlerFunc {
	origins, headers := http.NewCrossOriginProtection(), r.site.headers()
	return func(c echo.Context) error {
		for name, value := range headers {
			c.Response().Header().Set(name, value)
		}
		if !r.site.ReadOnly && origins.Check(c.Request()) != nil {
			return errOtherOrigin
		}
		return next(c)
	}
}

func (s Site) headers() map[string]string {
	headers := map[string]string{
		"Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; " +
			"form-action 'self'; frame-src 'self' " + s.FrameSource +
			"; frame-ancestors " + cmp.Or(s.FramedBy, "'none'"),
		"X-Content-Type-Options": "nosniff",
		"Referrer-Policy":        "same-origin",
		"Cache-Control":          "private, no-store",
	}
	// Replay's proxy answers in the names of real sites, for which a browser must learn no rule.
	if s.ReadOnly {
		return headers
	}
	headers["X-Frame-Options"] = "DENY"
	// An archived page that a curator has opened gets no hold on the curator's window.
	headers["Cross-Origin-Opener-Policy"] = "same-origin"
	headers["Cross-Origin-Resource-Policy"] = "same-origin"
	headers["Permissions-Policy"] = "camera=(), microphone=(), geolocation=(), payment=(), " +
		"usb=(), display-capture=()"
	if s.secure() {
		headers["Strict-Transport-Security"] = "max-age=31536000"
	}
	return headers
}

func (s Site) secure() bool { return strings.HasPrefix(s.URL, "https:") }

// cookieName has a prefix under https by which browsers refuse the cookie from any other host.
// An archived page could else plant a session for the whole domain.
func (s Site) cookieName(name string) string {
	if s.secure() && !s.ReadOnly {
		return "__Host-waadmin_" + name
	}
	return "waadmin_" + name
}

// AllowInlinePictures lets the page hold pictures that are stored nowhere.
func (c Context) AllowInlinePictures() {
	const name = "Content-Security-Policy"
	header := c.Response().Header()
	header.Set(name, header.Get(name)+"; img-src 'self' data:")
}
