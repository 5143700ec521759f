package web

import (
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/waadmin/waadmin/internal/accounts"
)

// Limits bound what a client may ask of the staff site and the portal. Zero is no limit.
type Limits struct {
	// PerMinute is a client's requests to one site.
	PerMinute int
	// Time is how long a reply may take to begin.
	Time time.Duration
}

// LongChange is how many times Limits.Time a change by staff may take, such as the start of a
// harvest of a million domains.
const LongChange = 15

// limit spares replay, where one page may ask for thousands of files.
func (r *Router) limit(next echo.HandlerFunc) echo.HandlerFunc {
	if r.site.ReadOnly {
		return next
	}
	return func(ec echo.Context) error {
		c := r.context(ec)
		if err := c.charge(accounts.Network(c.RealIP()), 1); err != nil {
			return err
		}
		c.Response().Writer = impatientWriter{c.Response().Writer}
		if r.config.Limits.Time == 0 {
			return next(ec)
		}
		return c.withDeadline(r.config.Limits.Time, func(c Context) error { return next(c.Context) })
	}
}

// fit sets what depends on who asks. Only staff may send a file, whose size its route limits.
func (c Context) fit(staff bool) error {
	req := c.Request()
	switch {
	case c.router.site.ReadOnly, req.Method == http.MethodGet, req.Method == http.MethodHead:
		return nil
	case staff && strings.HasPrefix(req.Header.Get("Content-Type"), "multipart/"):
		c.TakeTime()
		return nil
	case staff:
		c.moveDeadline(LongChange * c.router.config.Limits.Time)
	}
	if c.router.isMounted(req) {
		return nil
	}
	if req.ContentLength > MaxFormBytes {
		return &http.MaxBytesError{Limit: MaxFormBytes}
	}
	req.Body = http.MaxBytesReader(c.Response(), req.Body, MaxFormBytes)
	return nil
}
