package native

import (
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/weburl"
)

// outcome is what came of a task: a reply, or the cause for which there is none.
type outcome struct {
	at        time.Time
	ip        netip.Addr
	status    int
	bytes     int64
	mediaType string
	truncated wire.Truncation
	location  weburl.URL
	links     []link
	rules     robots.Rules
	setCookie bool
	// digest is that of the content, for a seed's own reply.
	digest string
	// text is the fingerprint of a page's text, or 0.
	text uint64
	// remark is for the log.
	remark string
	// shared marks a reply that was fetched for another seed.
	shared bool

	cause  crawl.Cause
	detail string
	// attempts is how many tries a fault of this kind deserves in all.
	attempts int
	// retryAfter is the pause that a busy server asks for.
	retryAfter time.Duration
	// silent means that the server took no connection, never answered or was too busy.
	silent bool
	// wholeServer means that the cause holds for every address on the server.
	wholeServer bool
}

func (o *outcome) isReply() bool { return o.status != 0 }

func (o *outcome) isHTML() bool {
	return o.mediaType == "text/html" || o.mediaType == "application/xhtml+xml"
}

// link has all worked out that a worker can, to spare the job's one goroutine.
type link struct {
	url         weburl.URL
	fingerprint uint64
	kind        links.Kind
	hasKeyword  bool
}
