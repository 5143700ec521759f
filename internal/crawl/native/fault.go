package native

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// How many tries a fault deserves in all. A timeout has cost much time already.
const (
	triesIfTransient = 3
	triesIfTimeout   = 2
)

const maxRetryAfter = 15 * time.Minute

// faultOf describes a request that got no reply.
func faultOf(err error, at time.Time) *outcome {
	o := &outcome{
		at: at, cause: crawl.CauseUnreachable, detail: crawl.Printable(err.Error()),
		attempts: triesIfTransient, silent: errors.Is(err, wire.ErrConnect) || wire.IsTimeout(err),
	}
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	errno, isErrno := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, reach.ErrRefused):
		return &outcome{at: at, cause: crawl.CausePrivate, detail: reach.ErrRefused.Error()}
	case isLookup && lookup.IsNotFound:
		o.detail, o.attempts = "no such host", 1
	case isLookup:
		o.detail = "the name cannot be looked up: " + crawl.Printable(lookup.Err)
	case wire.IsTimeout(err):
		o.detail, o.attempts = "no answer in time", triesIfTimeout
	case isErrno:
		o.detail = errno.Error()
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		o.detail = "connection closed without a reply"
	case errors.Is(err, wire.ErrNotHTTP), errors.Is(err, wire.ErrLongHead):
		o.attempts = 1
	}
	return o
}

// noteFlaws says what is wrong with a reply, and how many tries that deserves.
func (o *outcome) noteFlaws(t *task, reply *wire.Reply) {
	switch {
	case o.status == http.StatusTooManyRequests, o.status == http.StatusServiceUnavailable:
		o.detail, o.attempts = "the server is busy", triesIfTransient
		o.retryAfter = retryAfter(reply.Header, o.at)
		// Some sites answer so for a few broken pages. Only one that asks for a
		// pause each time would hold the job for days.
		o.silent = o.retryAfter > 0
	case t.role == roleRobots && o.status >= http.StatusInternalServerError:
		o.attempts = triesIfTransient
	case o.truncated != "":
		o.detail = fmt.Sprintf("reply cut off after %d bytes: %s", o.bytes, inWords(o.truncated))
		if o.truncated == wire.Disconnected {
			o.attempts = triesIfTransient
		}
	}
}

func inWords(truncation wire.Truncation) string {
	switch truncation {
	case wire.TooLong:
		return "too long"
	case wire.TooSlow:
		return "too slow"
	case wire.Disconnected:
		return "connection lost"
	default:
		return "garbled"
	}
}

// retryAfter reads a date by the server's own clock, if the reply tells it.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if date, err := http.ParseTime(header.Get("Date")); err == nil {
		now = date
	}
	return min(until.Sub(now), maxRetryAfter)
}

// isOutOfFiles tells our own shortage of sockets from a server that is down.
func isOutOfFiles(err error) bool {
	return errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}
