package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/views/texts"
)

// The errors that arise before a desk is called.
var (
	ErrMalformed   = errors.New("malformed request")
	errOtherOrigin = errors.New("a write from another origin")
)

// Describe gives an error's HTTP status, and the key of its text.
func Describe(err error) (status int, key string) {
	_, invalid := errors.AsType[fault.Invalid](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case errors.Is(err, ErrTooSlow):
		return http.StatusServiceUnavailable, "trouble.too_slow"
	case errors.Is(err, ErrTooFast):
		return http.StatusTooManyRequests, "trouble.too_fast"
	case invalid:
		return http.StatusUnprocessableEntity, "trouble.malformed"
	case tooLarge:
		return http.StatusRequestEntityTooLarge, "trouble.too_large"
	case errors.Is(err, ErrMalformed):
		return http.StatusBadRequest, "trouble.malformed"
	case errors.Is(err, fault.ErrNotFound):
		return http.StatusNotFound, "trouble.not_found"
	case errors.Is(err, fault.ErrForbidden):
		return http.StatusForbidden, "trouble.forbidden"
	case errors.Is(err, errOtherOrigin):
		return http.StatusForbidden, "trouble.other_origin"
	case errors.Is(err, fault.ErrInUse):
		return http.StatusConflict, "trouble.in_use"
	case errors.Is(err, fault.ErrBusy):
		return http.StatusConflict, "trouble.busy"
	case errors.Is(err, fault.ErrConflict):
		return http.StatusConflict, "trouble.conflict"
	case errors.Is(err, fault.ErrBlocked):
		return http.StatusUnavailableForLegalReasons, "trouble.blocked"
	case archive.IsDamage(err):
		return http.StatusInternalServerError, "trouble.damaged"
	case errors.Is(err, fault.ErrThrottled):
		return http.StatusTooManyRequests, "trouble.throttled"
	}
	return http.StatusInternalServerError, "trouble.broken"
}

func (r *Router) showError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	status, key := Describe(err)
	if errors.Is(err, fault.ErrThrottled) {
		r.context(c).retryAfter(accounts.ThrottleWindow)
	}
	// If these fail too, the client has gone; the first error is in the log.
	if r.isMounted(c.Request()) {
		_ = r.context(c).sendProblem(status, key)
	} else {
		_ = r.context(c).ShowAs(status, r.site.Trouble(key))
	}
}

// sendProblem answers a program, in the form of RFC 9457.
func (c Context) sendProblem(status int, key string) error {
	c.Response().Header().Set("Content-Type", "application/problem+json")
	return c.JSON(status, map[string]any{
		"status": status, "title": http.StatusText(status), "detail": texts.T(c.Ctx(), key),
	})
}
