package livesite

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"

	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// maxCheckBytes is enough to find a meta refresh.
const maxCheckBytes = 32 << 10

// State is whether a site is still where its seed says.
type State string

// The states of a site.
const (
	Up      State = "up"
	Moved   State = "moved"
	Gone    State = "gone"
	Unknown State = "unknown"
)

// Cause is why a site is not Up.
type Cause string

// The causes. The first two go with Moved.
const (
	MovedForGood   Cause = "moved"
	Redirects      Cause = "redirects"
	NoName         Cause = "no-name"
	NoAnswer       Cause = "no-answer"
	BadCertificate Cause = "certificate"
	BadStatus      Cause = "status"
	RedirectLoop   Cause = "loop"
	OutOfReach     Cause = "out-of-reach"
	Barred         Cause = "barred"
)

// Causes lists every cause.
func Causes() []Cause {
	return []Cause{
		MovedForGood, Redirects, NoName, NoAnswer, BadCertificate,
		BadStatus, RedirectLoop, OutOfReach, Barred,
	}
}

// Finding is the outcome of a check.
type Finding struct {
	State State
	// Cause is empty if the site is Up or the check was cancelled.
	Cause Cause
	// Status answered the last request, and is 0 if nothing did.
	Status int
	// Target is where a site has Moved.
	Target weburl.URL
}

// Check finds out whether a seed still leads to a page in its own scope.
func (v *Visitor) Check(ctx context.Context, seed weburl.Scope) Finding {
	bounds := plan{timeout: v.timeout(checkTimeout), maxBody: maxCheckBytes}
	hops, err := v.visit(ctx, seed.URL, bounds)
	if ctx.Err() != nil {
		return Finding{State: Unknown}
	}
	end := hops.last()
	f := Finding{State: stateOf(err), Cause: causeOf(err), Status: end.status}
	// A site that sends its readers to a dead address is gone, not moved.
	if exit, left := hops.exit(seed.Around()); left && f.State != Gone {
		f.State, f.Cause, f.Target = Moved, Redirects, end.url
		if exit.forGood {
			f.Cause = MovedForGood
		}
	}
	return f
}

// exit is the hop that left the scope, if none came back after it.
func (t trail) exit(scope weburl.Scope) (hop, bool) {
	for i := len(t) - 1; i >= 0; i-- {
		if scope.Covers(t[i].url) {
			return t[i], i < len(t)-1
		}
	}
	return hop{}, false
}

func causeOf(err error) Cause {
	if reply, ok := errors.AsType[*StatusError](err); ok {
		return statusCause(reply.Status)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return BadCertificate
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return NoName
	}
	switch {
	case err == nil:
		return ""
	case errors.Is(err, errLoop):
		return RedirectLoop
	case errors.Is(err, reach.ErrRefused):
		return OutOfReach
	}
	return NoAnswer
}

func statusCause(status int) Cause {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden,
		http.StatusTooManyRequests, http.StatusUnavailableForLegalReasons:
		return Barred
	}
	return BadStatus
}

func stateOf(err error) State {
	if reply, ok := errors.AsType[*StatusError](err); ok {
		if s := reply.Status; s == http.StatusNotFound || s == http.StatusGone || s/100 == 5 {
			return Gone
		}
		return Unknown
	}
	// A failure of our own resolver must not make every site look gone.
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && !lookup.IsNotFound {
		return Unknown
	}
	switch {
	case err == nil:
		return Up
	case errors.Is(err, reach.ErrRefused):
		return Unknown
	}
	return Gone
}
