package native

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/reach"
)

// How many tries a fault deserves in all. A timeout has cost much time already.
const (
	triesIfTransient = 3
	triesIfTimeout   = 2
)

// faultOf describes a request that got no reply.
func faultOf(err error, at time.Time) *outcome {
	o := &outcome{
		at: at, cause: crawl.CauseUnreachable, detail: printable(err.Error()),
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
		o.detail = "the name cannot be looked up: " + printable(lookup.Err)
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

// flawOf says what is wrong with a reply, and how many tries that deserves.
func flawOf(t *task, reply *wire.Reply) (detail string, attempts int) {
	if t.Role == roleRobots && reply.Status >= http.StatusInternalServerError {
		return "", triesIfTransient
	}
	switch reply.Truncated {
	case wire.TooLong:
		detail = "too long"
	case wire.TooSlow:
		detail = "too slow"
	case wire.Garbled:
		detail = "garbled"
	case wire.Disconnected:
		detail, attempts = "connection lost", triesIfTransient
	default:
		return "", 0
	}
	return fmt.Sprintf("reply cut off after %d bytes: %s", reply.BodySize, detail), attempts
}

// isOutOfFiles tells our own shortage of sockets from a server that is down.
func isOutOfFiles(err error) bool {
	return errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}

// printable makes text from outside fit for a database, a terminal and a log line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, strings.ToValidUTF8(text, "?"))
}
