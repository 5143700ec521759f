package native

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// maxContent is how much of a document, once decompressed, is searched for links.
	maxContent = 16 << 20
	// maxOutlinks is how many links a metadata record lists.
	maxOutlinks = 1000
)

// record examines a reply, and makes its archive records.
func (w *fetcher) record(f *flight, got answer, at time.Time, took time.Duration) {
	encoder, reply := <-w.encoders, got.reply
	defer func() { w.encoders <- encoder }()

	f.outcome = w.examine(f.task, cmp.Or(got.unchanged, reply), at)
	f.outcome.remark, f.records = remarkOn(got.revisit), spool.New(w.client.SpoolDir)
	exchange := warc.Exchange{
		URL: f.url.String(), At: at, IP: reply.IP, Request: reply.Request,
		Response: reply.Raw(), HeadSize: reply.HeadSize, Truncated: string(reply.Truncated),
		Metadata: metadata(f.task, f.outcome, took), Revisit: got.revisit,
	}
	if reply.Bare {
		exchange.BareType = f.outcome.mediaType
	}
	f.err = w.write(f, encoder, func(to io.Writer) (err error) {
		f.original, err = encoder.WriteExchange(to, exchange)
		return err
	})
	if f.load != nil {
		f.err = cmp.Or(f.err, f.load.pass(f, reply, w.client.SpoolDir))
	}
	f.err = cmp.Or(f.err, w.renderer.consider(f, cmp.Or(got.unchanged, reply)))
}

func (w *fetcher) examine(t *task, reply *wire.Reply, at time.Time) *outcome {
	o := &outcome{
		at: at, ip: reply.IP, status: reply.Status, bytes: reply.BodySize,
		mediaType: links.MediaType(reply.Header.Get("Content-Type")), truncated: reply.Truncated,
		setCookie: t.seed.cookies.take(t.url, reply.Header),
	}
	o.noteFlaws(t, reply)
	if t.role == roleSeed {
		o.digest = warc.Digest(reply.Content(maxContent))
	}
	switch location := reply.Header.Get("Location"); {
	case isRedirect(reply.Status) && location != "":
		if target, err := links.Header(t.url, location); err == nil {
			o.location = target
		}
	case t.role == roleRobots:
		file := reply.Content(robots.MaxSize + 1)
		o.rules = robots.ForReply(reply.Status, file, product, robots.Token(w.client.UserAgent))
	case reply.Status < http.StatusBadRequest:
		w.search(t, reply, o)
	}
	return o
}

func (w *fetcher) search(t *task, reply *wire.Reply, o *outcome) {
	doc := links.Document{
		URL: t.url, ContentType: reply.Header.Get("Content-Type"), Header: reply.Header,
		WithText: len(w.policy.keywords) > 0,
	}
	if t.role == roleEmbed {
		doc.Page, _ = weburl.Parse(t.via) // The crawler wrote it.
	}
	if links.Searchable(doc.ContentType) {
		doc.Body = reply.Content(maxContent)
	}
	if o.isHTML() {
		o.text = traps.Fingerprint(doc.Body)
	}
	found := links.Find(doc)
	o.links = make([]link, len(found))
	for i, l := range found {
		o.links[i] = w.linkOf(l)
	}
}

func (w *fetcher) linkOf(l links.Link) link {
	return link{l.URL, fingerprintOf(l.URL), l.Kind, w.policy.hasKeyword(l)}
}

// metadata uses the fields that Heritrix writes.
func metadata(t *task, o *outcome, took time.Duration) []warc.Field {
	listed := o.links[:min(len(o.links), maxOutlinks)]
	fields := append(slices.Grow(t.origin(), 2+len(listed)),
		warc.Field{Name: "fetchTimeMs", Value: strconv.FormatInt(took.Milliseconds(), 10)})
	if !o.location.IsZero() {
		listed = []link{{url: o.location, kind: links.Refresh}}
	}
	for _, l := range listed {
		fields = append(fields, warc.Field{Name: "outlink", Value: l.url.String() + " " + l.step()})
	}
	return fields
}

func (t *task) origin() []warc.Field {
	return []warc.Field{{Name: "via", Value: t.via}, {Name: "hopsFromSeed", Value: t.path}}
}

func (l link) step() string {
	switch l.kind {
	case links.Embed:
		return stepEmbed
	case links.Refresh:
		return stepRedirect
	case links.Guess:
		return stepGuess
	default:
		return stepLink
	}
}
