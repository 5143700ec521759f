package browser

import (
	"context"
	"io"
	"net/http"

	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Request is what a page asks for.
type Request struct {
	Method string
	URL    weburl.URL
	Header http.Header
	Body   []byte
	// Document is for a window or a frame, and Media for a request that named a range.
	Document, Media bool
	// Page is the address that a session shows, or empty.
	Page string
	// Passwords are those that a person has typed. Withheld says that the body may hold one.
	Passwords []string
	Withheld  bool
}

// Reply is the whole answer. Its body is encoded as its header says.
type Reply struct {
	Status int
	Header http.Header
	Body   *io.SectionReader
}

// Fetch answers a page's request. Its context ends with the page.
type Fetch func(context.Context, Request) (Reply, error)

// ReplyOf copies a reply. Many pages may read the copy, so it is left to the collector.
func ReplyOf(r *wire.Reply, spoolDir string) (Reply, error) {
	body := spool.New(spoolDir)
	_, _ = io.Copy(body, r.Body()) // What came before a fault still counts.
	return Reply{Status: r.Status, Header: r.Header, Body: body.Reader()}, body.Err()
}

// Direct fetches for a page of which nothing is stored.
func Direct(client *wire.Client, maxBytes int64) Fetch {
	return func(ctx context.Context, r Request) (Reply, error) {
		reply, err := client.Get(ctx, r.Wire(maxBytes))
		if err != nil {
			return Reply{}, err
		}
		defer reply.Discard()
		return ReplyOf(reply, client.SpoolDir)
	}
}

// Wire is the request as it is sent on.
func (r Request) Wire(maxBytes int64) wire.Request {
	return wire.Request{
		URL: r.URL, Method: r.Method, Header: r.Header, Body: r.Body, MaxBytes: maxBytes,
	}
}
