package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Robots says what a crawl does about robots.txt.
type Robots string

// The robots policies.
const (
	Obey   Robots = "obey"
	Ignore Robots = "ignore"
)

// Settings are the limits and manners of a crawl. Runs store them as JSON.
type Settings struct {
	Engine Engine `json:"engine"`
	// MaxHops is how many links away from a seed the crawl goes. Embeds and
	// redirects are not counted, so 0 is the seed's page with all it shows.
	MaxHops int `json:"max_hops"`
	// MaxDocuments is the limit for each seed.
	MaxDocuments int64 `json:"max_documents"`
	// MaxFileBytes is where a single reply is cut off.
	MaxFileBytes int64 `json:"max_file_bytes"`
	// Delay is the pause between two requests to one host.
	Delay  time.Duration `json:"delay_ns"`
	Robots Robots        `json:"robots"`

	// MaxBytes and MaxTime are further limits for each seed, or 0. The time is
	// that for which the seed has been crawled, whatever pauses lay between.
	MaxBytes int64         `json:"max_bytes,omitempty"`
	MaxTime  time.Duration `json:"max_time_ns,omitempty"`
	// PerAddress caps the requests at once to one IP address. 0 is DefaultPerAddress.
	PerAddress int `json:"per_address,omitempty"`
	// Bandwidth caps the job's bytes a second, unless it is 0.
	Bandwidth int64 `json:"bandwidth,omitempty"`
	// Contact is the address of the library's page for webmasters, for the user agent.
	Contact string `json:"contact,omitempty"`

	// ExtraHops is how many links the crawl follows beyond the scope.
	ExtraHops int `json:"extra_hops,omitempty"`
	// Include widens the scope, and Exclude beats all else. Each is lines for ParseRules.
	Include []string `json:"include,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
	// Keywords bring in the page of an outside link whose address or text holds one.
	Keywords []string `json:"keywords,omitempty"`
	// SameServer takes into the scope each linked host that has the seed's IP address.
	SameServer bool `json:"same_server,omitempty"`

	// Conditional asks servers to send a file only if it has changed since its last capture.
	Conditional bool `json:"conditional,omitempty"`

	// BlockAdverts excludes the hosts of advertising networks.
	BlockAdverts bool `json:"block_adverts,omitempty"`
	Browsing     `json:"browsing,omitzero"`

	// Patch, unless it is empty, is what the built-in crawler fetches in place of the seed.
	Patch []Wanted `json:"patch,omitempty"`

	Overrides []Override `json:"overrides,omitempty"`
}

// Wanted is an address that a page needs.
type Wanted struct {
	URL weburl.URL `json:"url"`
	Via weburl.URL `json:"via,omitzero"`
	// Link is for one that the page leads to, and does not embed.
	Link bool `json:"link,omitempty"`
}

// DefaultPerAddress spares a server that holds many sites.
const DefaultPerAddress = 8

// DefaultSettings are polite, and end even on an endless site.
func DefaultSettings() Settings {
	return Settings{
		Engine:       Native,
		MaxHops:      20,
		MaxDocuments: 10_000,
		MaxFileBytes: 100e6,
		Delay:        time.Second,
		Robots:       Obey,
	}
}

// Check refuses settings under which no crawl makes sense.
func (s Settings) Check() error {
	switch {
	case s.Engine != Hand && !slices.Contains(Engines(), s.Engine):
		return fmt.Errorf("there is no engine %q", s.Engine)
	case len(s.Unsupported()) > 0:
		return fmt.Errorf("the engine %s cannot honour %s",
			s.Engine, strings.Join(s.Unsupported(), ", "))
	case s.MaxHops < 0:
		return errors.New("the hop limit cannot be negative")
	case s.MaxDocuments < 1:
		return errors.New("the document limit must be at least 1")
	case s.MaxFileBytes < 1:
		return errors.New("the file size limit must be at least 1")
	case s.Delay < 0:
		return errors.New("the delay cannot be negative")
	case s.Robots != Obey && s.Robots != Ignore:
		return fmt.Errorf("the robots policy is obey or ignore, not %q", s.Robots)
	case s.MaxBytes < 0, s.MaxTime < 0, s.PerAddress < 0, s.Bandwidth < 0, s.ExtraHops < 0,
		s.Tabs < 0, s.PageTime < 0, s.BehaviourTime < 0:
		return errors.New("a limit cannot be negative")
	}
	_, err := ParseRules(slices.Concat(s.Include, s.Exclude))
	return err
}

// DefaultUserAgent is how a crawler introduces itself unless told otherwise.
const DefaultUserAgent = "Mozilla/5.0 (compatible; waadmin)"

// UserAgent puts the contact page where webmasters look for it. The name may be empty.
func (s Settings) UserAgent(name string) string {
	name, contact := cmp.Or(name, DefaultUserAgent), strings.TrimSpace(Printable(s.Contact))
	if contact == "" || strings.Contains(name, contact) {
		return name
	}
	if start, ok := strings.CutSuffix(name, ")"); ok {
		return start + "; +" + contact + ")"
	}
	return name + " (+" + contact + ")"
}
