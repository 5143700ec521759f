package livesite

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

const maxRedirects = 15

var errLoop = errors.New("too many redirects")

// StatusError means that a site answered, but not with a page.
type StatusError struct{ Status int }

func (e *StatusError) Error() string { return fmt.Sprintf("HTTP status %d", e.Status) }

func isSuccess(status int) bool { return status/100 == 2 }

// hop is one request of a visit, and what came of it.
type hop struct {
	url    weburl.URL
	status int
	page   Page
	// next is where the reply sends its reader, and forGood whether it always will.
	next    weburl.URL
	forGood bool
}

// trail is the hops of a visit. It is never empty, and only the last may have failed.
type trail []hop

func (t trail) last() hop { return t[len(t)-1] }

// plan bounds a visit.
type plan struct {
	timeout time.Duration
	// maxBody counts the bytes of each reply after decompression.
	maxBody int64
	// firstOnly ends the visit at its first reply, whatever that says.
	firstOnly bool
}

// visit goes to u. People type addresses without a scheme, so where nothing
// answers over HTTP it tries HTTPS.
func (v *Visitor) visit(ctx context.Context, u weburl.URL, p plan) (trail, error) {
	ctx, cancel := context.WithTimeout(ctx, p.timeout)
	defer cancel()
	secure, err := weburl.Parse("https://" + u.Host() + u.RequestURI())
	if err != nil || secure == u {
		return v.follow(ctx, u, p)
	}

	// A firewall that drops HTTP in silence must leave time for HTTPS.
	plainCtx, cancel := context.WithTimeout(ctx, p.timeout*3/4)
	defer cancel()
	plain, plainErr := v.follow(plainCtx, u, p)
	if len(plain) > 1 || causeOf(plainErr) != NoAnswer {
		return plain, plainErr
	}
	hops, err := v.follow(ctx, secure, p)
	if cause := causeOf(err); len(hops) == 1 && (cause == NoAnswer || cause == OutOfReach) {
		return plain, plainErr
	}
	return hops, err
}

// follow ends at a page or with an error. It knows a loop by its length alone,
// since a site that sets a cookie may well send its reader to one address twice.
func (v *Visitor) follow(ctx context.Context, u weburl.URL, p plan) (trail, error) {
	client := v.newClient(p.maxBody)
	defer client.transport.CloseIdleConnections()
	var hops trail
	for range maxRedirects + 1 {
		h, err := client.get(ctx, u)
		hops = append(hops, h)
		switch {
		case err != nil || p.firstOnly:
			return hops, err
		case !h.next.IsZero():
			u = h.next
		case isSuccess(h.status):
			return hops, nil
		default:
			return hops, &StatusError{h.status}
		}
	}
	return hops, errLoop
}
