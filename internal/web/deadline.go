package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// ErrTooSlow is for a request that was ended at its deadline.
var ErrTooSlow = errors.New("the request took too long")

// Overdue marks an error that came of the request's deadline.
func Overdue(ctx context.Context, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), ErrTooSlow) && !errors.Is(err, ErrTooSlow) {
		return fmt.Errorf("%w: %w", ErrTooSlow, err)
	}
	return err
}

// deadline ends a request, and with it its queries, unless the reply begins in time. Unlike a
// context's own, it can be moved. It goes by the real clock, as the connection does.
type deadline struct {
	mutex           sync.Mutex
	timer           *time.Timer
	lifted, reached bool
}

const deadlineKey = "deadline"

// withDeadline runs next under one.
func (c Context) withDeadline(limit time.Duration, next Handler) error {
	req, reply, d := c.Request(), c.Response(), &deadline{}
	ctx, cancel := context.WithCancelCause(req.Context())
	defer cancel(nil)
	connection := http.NewResponseController(reply.Writer)
	d.timer = time.AfterFunc(limit, func() {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if d.reached = !d.lifted; d.reached {
			cancel(ErrTooSlow)
		}
		// No context ends the reading of a body that trickles in.
		if d.reached && req.ContentLength != 0 {
			_ = connection.SetReadDeadline(time.Now())
		}
	})
	defer d.lift()
	reply.Before(func() {
		if reached := d.lift(); reached {
			reply.Header().Set("Connection", "close")
		}
	})
	c.Set(deadlineKey, d)
	c.SetRequest(req.WithContext(ctx))
	defer c.SetRequest(req) // The page of an error needs a living context.
	return Overdue(ctx, next(c))
}

func (d *deadline) lift() (reached bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.lifted = true
	d.timer.Stop()
	return d.reached
}

// TakeTime lifts the request's deadline, for a file that goes up or down.
func (c Context) TakeTime() {
	if d, has := c.Get(deadlineKey).(*deadline); has {
		d.lift()
	}
}

func (c Context) moveDeadline(limit time.Duration) {
	if d, has := c.Get(deadlineKey).(*deadline); has && d.timer.Stop() {
		d.timer.Reset(limit)
	}
}

// stallLimit is how long a client may take over one piece of a reply. An export would
// otherwise hold its database connection for as long as the client chose.
const stallLimit = 5 * time.Minute

type impatientWriter struct{ http.ResponseWriter }

func (w impatientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w impatientWriter) Write(piece []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stallLimit))
	return w.ResponseWriter.Write(piece)
}

// AwaitArchiveFile gives the request's body the hours that such a file may take.
func (c Context) AwaitArchiveFile() {
	// A connection's deadline goes by the real clock. If this fails the usual one holds.
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(12 * time.Hour))
}
