package native

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/links"
	"github.com/waadmin/waadmin/internal/robots"
	"github.com/waadmin/waadmin/internal/warc"
)

// maxContent is how much of a document, once decompressed, is searched for links.
const maxContent = 16 << 20

// fetcher does the work on one task that needs none of the job's state.
type fetcher struct {
	client   *wire.Client
	clock    clockwork.Clock
	maxBytes int64
	// encoders has one for each processor. Parsing waits for one too, which
	// bounds the memory that documents take.
	encoders chan *warc.Encoder
}

// fetched is a worker's report.
type fetched struct {
	task    *task
	outcome *outcome
	records *wire.Spool
	// interrupted means that the context ended before the reply did.
	interrupted bool
	// err is a fault on our side, which ends the job.
	err error
}

func (f *fetched) discard() {
	if f.records != nil {
		f.records.Discard()
	}
}

func newFetcher(config Config, settings crawl.Settings, dir string) *fetcher {
	f := &fetcher{
		client: &wire.Client{
			Guard: config.Guard, UserAgent: config.UserAgent,
			SpoolDir: dir, Patience: config.Patience,
		},
		clock:    config.Clock,
		maxBytes: settings.MaxFileBytes,
		encoders: make(chan *warc.Encoder, runtime.GOMAXPROCS(0)),
	}
	for range cap(f.encoders) {
		f.encoders <- new(warc.Encoder)
	}
	return f
}

func (f *fetcher) fetch(ctx context.Context, t *task) *fetched {
	request := wire.Request{URL: t.URL, Referer: t.Via, MaxBytes: f.maxBytes}
	if t.Role == roleRobots {
		request = wire.Request{URL: t.URL, MaxBytes: 2 * robots.MaxSize}
	}
	at := f.clock.Now().UTC().Truncate(time.Microsecond)
	reply, err := f.client.Get(ctx, request)
	switch {
	case errors.Is(err, wire.ErrSpool), isOutOfFiles(err):
		return &fetched{err: err}
	case err != nil && ctx.Err() != nil:
		return &fetched{interrupted: true}
	case err != nil:
		return &fetched{task: t, outcome: faultOf(err, at)}
	}
	defer reply.Discard()

	encoder := <-f.encoders
	defer func() { f.encoders <- encoder }()
	records := wire.NewSpool(f.client.SpoolDir)
	err = encoder.WriteExchange(records, warc.Exchange{
		URL: t.URL.String(), At: at, IP: reply.IP, Request: reply.Request,
		Response: reply.Raw(), HeadSize: reply.HeadSize, Truncated: string(reply.Truncated),
	})
	return &fetched{task: t, outcome: f.examine(t, reply, at), records: records, err: err}
}

func (f *fetcher) examine(t *task, reply *wire.Reply, at time.Time) *outcome {
	contentType := reply.Header.Get("Content-Type")
	o := &outcome{
		at: at, status: reply.Status, bytes: reply.BodySize,
		mediaType: links.MediaType(contentType), truncated: reply.Truncated,
	}
	o.detail, o.attempts = flawOf(t, reply)
	switch location := reply.Header.Get("Location"); {
	case isRedirect(reply.Status) && location != "":
		if target, err := links.Header(t.URL, location); err == nil {
			o.location = target
		}
	case t.Role == roleRobots:
		file := reply.Content(robots.MaxSize + 1)
		o.rules = robots.ForReply(reply.Status, file, product, robots.Token(f.client.UserAgent))
	case reply.Status < http.StatusBadRequest && links.Searchable(contentType):
		body := reply.Content(maxContent)
		o.links = links.Find(links.Document{URL: t.URL, ContentType: contentType, Body: body})
	}
	return o
}
