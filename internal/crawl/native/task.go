package native

import (
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/links"
	"github.com/waadmin/waadmin/internal/robots"
	"github.com/waadmin/waadmin/internal/weburl"
)

// role is why an address is wanted. A redirect's target inherits it.
type role string

const (
	roleSeed   role = "seed"
	roleLink   role = "link"
	roleEmbed  role = "embed"
	roleRobots role = "robots"
)

// task is an address that one seed wants. Its exported fields go into checkpoints.
type task struct {
	URL  weburl.URL `json:"-"`
	Role role       `json:"role"`
	// Via is the address of the document that led here.
	Via string `json:"via,omitempty"`
	// Depth is how many embeds lie between a page and this address.
	Depth int `json:"depth,omitempty"`
	// Redirects is how many redirects in a row led here.
	Redirects int `json:"redirects,omitempty"`

	seed     *seed
	order    int
	inScope  bool
	attempts int
	// robotsFor is the server whose rules a robots task is to bring.
	robotsFor *server
}

// outcome is what came of a task: a reply, or the cause for which there is none.
type outcome struct {
	at        time.Time
	status    int
	bytes     int64
	mediaType string
	truncated wire.Truncation
	location  weburl.URL
	links     []links.Link
	rules     robots.Rules
	// shared marks a reply that was fetched for another seed.
	shared bool

	cause  crawl.Cause
	detail string
	// attempts is how many tries a fault of this kind deserves in all.
	attempts int
	// silent means that the server took no connection or never answered.
	silent bool
	// wholeServer means that the cause holds for every address on the server.
	wholeServer bool
}

func (o *outcome) isReply() bool { return o.status != 0 }
