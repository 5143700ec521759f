package crawl

import "time"

// Engine names a backend.
type Engine string

// Native is the built-in HTTP crawler.
const Native Engine = "native"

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
}

// DefaultSettings are polite, and end even on an endless site.
func DefaultSettings() Settings {
	return Settings{
		Engine:       Native,
		MaxHops:      20,
		MaxDocuments: 10_000,
		MaxFileBytes: 100 << 20,
		Delay:        time.Second,
		Robots:       Obey,
	}
}
