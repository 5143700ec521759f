// Package wire is an HTTP/1.1 client that keeps the exact bytes of each
// exchange, which net/http does not, and puts up with sloppy servers.
package wire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Patience is how long a client waits for a server.
type Patience struct {
	// Connect bounds the name look-up, the connection and the TLS handshake.
	Connect time.Duration
	// Silence bounds the wait for the next byte.
	Silence time.Duration
	// Grace is the time that any reply may take. Each KiB earns a second more.
	Grace time.Duration
	// Total bounds a reply, however fast it flows.
	Total time.Duration
}

// DefaultPatience suits slow servers, and still ends a drip or a live stream.
func DefaultPatience() Patience {
	return Patience{
		Connect: 15 * time.Second,
		Silence: 30 * time.Second,
		Grace:   45 * time.Second,
		Total:   30 * time.Minute,
	}
}

// Client fetches addresses, many at once, and reuses connections.
type Client struct {
	Guard     reach.Guard
	UserAgent string
	// SpoolDir is where large replies wait.
	SpoolDir string
	Patience Patience
	// Throttle is nil where the bandwidth has no cap.
	Throttle *Throttle
	// Strict, unless nil, tells the hosts that get a secret, whose certificates must be sound.
	Strict func(weburl.URL) bool

	idle pool
}

// Request is the crawler's own GET, or with a Method one that a browser has made.
type Request struct {
	URL     weburl.URL
	Referer string
	Cookie  string
	// Unless is the header of an earlier reply, for a server that may answer 304. It may be nil.
	Unless http.Header
	// MaxBytes is where the reply's body is cut off.
	MaxBytes int64

	Method string
	Header http.Header
	Body   []byte
}

// Get makes one exchange, and follows no redirect. Once a whole header has
// arrived there is a reply, however its body ends. The caller discards it.
func (c *Client) Get(ctx context.Context, req Request) (*Reply, error) {
	by := route{origin: req.URL.Origin(), strict: c.Strict != nil && c.Strict(req.URL)}
	if conn := c.idle.take(by); conn != nil {
		reply, err := c.exchange(ctx, conn, req)
		// A server may close an idle connection, with a 408 or without a word.
		// And what seems to have no header is the rest of the reply before.
		switch {
		case err == nil && (reply.Status == http.StatusRequestTimeout || reply.Bare):
			reply.Discard()
		case err == nil, IsTimeout(err), errors.Is(err, spool.ErrDisk), ctx.Err() != nil:
			return reply, err
		}
	}
	conn, err := c.dial(ctx, req.URL, by)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return c.exchange(ctx, conn, req)
}

// Close closes the idle connections.
func (c *Client) Close() { c.idle.close() }

func (c *Client) exchange(ctx context.Context, conn *conn, req Request) (*Reply, error) {
	stop := context.AfterFunc(ctx, conn.close)
	reply := &Reply{IP: conn.ip, Request: c.format(req), spool: spool.New(c.SpoolDir)}
	reply.headOnly = req.Method == http.MethodHead
	if c.Throttle != nil {
		conn.pay = func(size int) { c.Throttle.pay(ctx, size) }
	}
	err := conn.send(reply.Request, reply.spool)
	if err == nil {
		err = reply.read(conn.reader, req.MaxBytes)
	}
	interrupted := !stop()
	if interrupted && err == nil && reply.Truncated != "" && reply.isEventStream() {
		reply.Truncated = TooSlow // It has no other end, so what has come is all there is to keep.
	} else if interrupted && (err != nil || reply.Truncated != "") {
		err = ctx.Err()
	}
	if err = cmp.Or(reply.spool.Err(), err); err != nil {
		conn.close()
		reply.Discard()
		return nil, err
	}
	if reply.reusable && !interrupted {
		c.idle.put(conn)
	} else {
		conn.close()
	}
	return reply, nil
}

func (c *Client) format(req Request) []byte {
	if req.Method != "" {
		return req.asBrowser()
	}
	lines := []string{
		"GET " + req.URL.RequestURI() + " HTTP/1.1",
		"Host: " + req.URL.Host(),
		"User-Agent: " + strings.Join(strings.Fields(c.UserAgent), " "),
		"Accept: text/html,application/xhtml+xml,*/*;q=0.8",
		"Accept-Encoding: gzip",
	}
	downgrade := req.URL.Scheme() == "http" && strings.HasPrefix(req.Referer, "https:")
	// Servers refuse a long header, and the page matters more than its referrer.
	if req.Referer != "" && len(req.Referer) <= 2<<10 && !downgrade {
		lines = append(lines, "Referer: "+req.Referer)
	}
	if req.Cookie != "" {
		lines = append(lines, "Cookie: "+req.Cookie)
	}
	lines = append(lines, Conditions(req.Unless)...)
	return []byte(strings.Join(lines, "\r\n") + "\r\n\r\n")
}

func (r Request) asBrowser() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s %s HTTP/1.1\r\nHost: %s\r\n", r.Method, r.URL.RequestURI(), r.URL.Host())
	_ = r.Header.Write(&text) // A buffer takes all.
	if len(r.Body) > 0 || r.Method == http.MethodPost || r.Method == http.MethodPut {
		fmt.Fprintf(&text, "Content-Length: %d\r\n", len(r.Body))
	}
	return slices.Concat(text.Bytes(), []byte("\r\n"), r.Body)
}
