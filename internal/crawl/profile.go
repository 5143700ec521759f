package crawl

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Profile is a browser's saved state, for the sites that it is bound to.
type Profile struct {
	// Sites are registered domains.
	Sites []string
	State State
	// Browsertrix is that engine's own profile, a tar.gz file, in place of State.
	Browsertrix []byte
}

// Serves reports whether the profile, which may be nil, is for an address.
func (p *Profile) Serves(u weburl.URL) bool {
	return p != nil && slices.Contains(p.Sites, u.Site())
}

// State is what sites have left in a browser.
type State struct {
	Cookies []Cookie `json:"cookies"`
	// Storage is by origin.
	Storage map[string]Storage `json:"storage"`
}

// Storage is an origin's localStorage and sessionStorage.
type Storage struct {
	Local   map[string]string `json:"local"`
	Session map[string]string `json:"session"`
}

// Cookie is one as a browser holds it.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot if the cookie is for subdomains too.
	Domain   string    `json:"domain"`
	Path     string    `json:"path"`
	Secure   bool      `json:"secure,omitempty"`
	HTTPOnly bool      `json:"http_only,omitempty"`
	SameSite string    `json:"same_site,omitempty"`
	Expires  time.Time `json:"expires,omitzero"`
}

// URL is an address that could have set the cookie, or zero.
func (c Cookie) URL() weburl.URL {
	u, _ := weburl.Parse("https://" + strings.TrimPrefix(c.Domain, "."))
	return u
}

// Bound leaves out all that is not of these sites.
func (s State) Bound(sites []string) State {
	own := &Profile{Sites: sites}
	s.Cookies = slices.DeleteFunc(slices.Clone(s.Cookies), func(c Cookie) bool {
		return !own.Serves(c.URL())
	})
	s.Storage = maps.Clone(s.Storage)
	maps.DeleteFunc(s.Storage, func(origin string, _ Storage) bool {
		u, _ := weburl.Parse(origin)
		return !own.Serves(u)
	})
	return s
}
