package native

import (
	"context"
	"net/http"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// answer is a reply, and what the archive has of it.
type answer struct {
	reply   *wire.Reply
	revisit *warc.Revisit
	// unchanged is the stored reply that a 304 stands for, in which links are then found.
	unchanged *wire.Reply
}

func (a answer) discard() {
	if a.reply.Discard(); a.unchanged != nil {
		a.unchanged.Discard()
	}
}

// get makes the request, as a conditional one where the settings and the archive allow.
func (w *fetcher) get(ctx context.Context, t *task) (answer, error) {
	var last crawl.Version
	request := w.request(t)
	if w.settings.Conditional && w.held != nil && t.role != roleRobots && t.load == nil {
		last, _ = w.held.LastVersion(ctx, t.url)
		request.Unless = last.Header
	}
	reply, err := w.client.Get(ctx, request)
	if err != nil || reply.Status != http.StatusNotModified || wire.Conditions(last.Header) == nil {
		return answer{reply: reply}, err
	}
	if got, err := w.unchanged(ctx, reply, last); err == nil {
		return got, nil
	}
	// The stored copy cannot be read, so the server's is needed after all.
	reply.Discard()
	reply, err = w.client.Get(ctx, w.request(t))
	return answer{reply: reply}, err
}

func (w *fetcher) unchanged(
	ctx context.Context, reply *wire.Reply, last crawl.Version,
) (answer, error) {
	body, err := last.Open(ctx)
	if err != nil {
		return answer{}, err
	}
	defer body.Close()
	stored, err := w.client.Unchanged(reply, last.Header, body, maxContent)
	if err != nil {
		return answer{}, err
	}
	return answer{reply: reply, unchanged: stored, revisit: &warc.Revisit{
		Of: last.Original, Size: stored.BodySize, NotModified: true,
		MediaType: links.MediaType(last.Header.Get("Content-Type")),
	}}, nil
}
