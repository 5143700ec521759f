package web

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"
)

func withStack(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}

// logRequest names the route, never the path, which may hold a one-time link
// or tell what a reader reads. Only writes and faults show at the usual level.
func (r *Router) logRequest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := r.config.Clock.Now()
		c.Response().Status = http.StatusOK
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		req, level := c.Request(), slog.LevelDebug
		log := r.config.Log
		// A flood must not fill the disk by way of the log.
		if r.isWrite(req) && !errors.Is(err, ErrTooFast) {
			level = slog.LevelInfo
		}
		if status, _ := Describe(err); err != nil && status >= 500 && req.Context().Err() == nil {
			level, log = slog.LevelError, log.With("error", err)
		}
		if user := r.context(c).User(); user.ID != 0 {
			log = log.With("user", user.Name)
		}
		status, took := c.Response().Status, r.config.Clock.Since(start)
		r.config.Metrics.Observe(r.site.Name, req.Method, c.Path(), status, took)
		log.Log(req.Context(), level, "request", "site", r.site.Name, "method", req.Method,
			"route", c.Path(), "status", status, "took", took)
		return nil
	}
}

// isWrite leaves out the PUTs of a remote browser, which come many times a second.
func (r *Router) isWrite(req *http.Request) bool {
	switch req.Method {
	case http.MethodPost, http.MethodPatch, http.MethodDelete:
		return !r.site.ReadOnly
	}
	return req.Method == http.MethodPut && r.isMounted(req)
}
