// Package replay shows captures in a browser: it reads and makes archival
// paths, and rewrites documents so that their links stay in the archive. It has
// no database and decides nothing about who may see a capture.
package replay

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

const root = "/web/"

// ErrPath is the error for a path that names no capture. It is a fault.ErrNotFound.
var ErrPath = fmt.Errorf("not an archival path: %w", fault.ErrNotFound)

// Request is what an archival path asks for.
type Request struct {
	URL      weburl.URL
	At       time.Time // Zero for the newest capture.
	Modifier Modifier
	List     bool // The list of captures is wanted, not one of them.
	// Match is how far the list reaches: a star ends a prefix, and starts a domain.
	Match weburl.Match
	// FromKey is the index key at which a list's page starts.
	FromKey string
}

var (
	selector    = regexp.MustCompile(`^(\d{0,17})(\*|[a-z]{2}_)?/`)
	otherScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:/`)
	webScheme   = regexp.MustCompile(`^(?i:https?):`)
)

// ParsePath reads /web/TIMESTAMP[modifier]/URL, /web/URL or /web/*/URL, given
// as in the request line: escaped, and with the query. A partial timestamp
// means the end of its period, and a URL without a scheme means http.
func ParsePath(requestURI string) (request Request, err error) {
	address, found := strings.CutPrefix(requestURI, root)
	if !found {
		return Request{}, ErrPath
	}
	if match := selector.FindStringSubmatch(address); match != nil {
		address = address[len(match[0]):]
		if request.At, err = ParseTimestamp(match[1]); err != nil {
			return Request{}, fmt.Errorf("%w: %w", err, ErrPath)
		}
		switch m := Modifier(match[2]); m {
		case Plain, Identity, Image, Embed, Script, Stylesheet, Frame, MainPage:
			request.Modifier = m
		case "*":
			request.List = true
		default:
			return Request{}, fmt.Errorf("unknown modifier %s: %w", m, ErrPath)
		}
	}
	if request.List {
		if pattern, from, found := strings.Cut(address, fromKey); found {
			key, _ := url.QueryUnescape(from) // Any key will do.
			address, request.FromKey = pattern, archive.Printable(key)
		}
		address, request.Match = weburl.CutWildcard(address)
	}
	if request.URL, err = ParseAddress(address); err == nil &&
		request.Match.Check(request.URL) != nil {
		return Request{}, ErrPath
	}
	return request, err
}

// ParseAddress reads an address as it stands in an archival path.
func ParseAddress(address string) (weburl.URL, error) {
	if !webScheme.MatchString(address) && !otherScheme.MatchString(address) {
		address = "http://" + address
	}
	u, err := weburl.Parse(weburl.EscapeInvalid(address))
	if err != nil {
		return weburl.URL{}, fmt.Errorf("%w: %w", err, ErrPath)
	}
	return u, nil
}

// Path is the archival path of u at a time, or of its newest capture for a
// zero time.
func Path(at time.Time, m Modifier, u weburl.URL) string {
	return prefix(Timestamp(at), m) + u.String()
}

func prefix(timestamp string, m Modifier) string {
	if timestamp == "" && m == Plain {
		return root
	}
	return root + timestamp + string(m) + "/"
}

// FromReferer gives the archival path for a request that a replayed page made
// to the root of the replay site, such as /logo.png. The Referer only says
// where to look: redirect to the path, and decide access there.
func FromReferer(r *http.Request) (string, bool) {
	referer, err := url.Parse(r.Referer())
	if err != nil || referer.Host != r.Host || strings.HasPrefix(r.URL.Path, root) {
		return "", false
	}
	page, err := ParsePath(referer.RequestURI())
	if err != nil || page.List {
		return "", false
	}
	u, err := weburl.Parse(page.URL.Origin() + r.URL.RequestURI())
	if err != nil {
		return "", false
	}
	return Path(page.At, page.Modifier.ofLinks(), u), true
}

// ListPath is the archival path of the list of u's captures.
func ListPath(u weburl.URL) string { return "/web/*/" + u.String() }

// YearPath is ListPath for one year.
func YearPath(year int, u weburl.URL) string { return fmt.Sprintf("/web/%04d*/%s", year, u) }

// CitePath is the page that says how to cite a capture.
func CitePath(at time.Time, u weburl.URL) string { return "/_wa/cite" + Path(at, Plain, u) }

// fromKey follows a wildcard, since the query in a path is the address's own.
const fromKey = "?_wa_from="

// Pattern is the address of a list with its star.
func (r Request) Pattern() string {
	if r.Match == weburl.MatchDomain {
		return "*." + r.URL.Host()
	}
	return r.URL.String() + "*"
}

// PatternPath lists the addresses that fit a pattern, from an index key on unless that is empty.
func PatternPath(pattern, key string) string {
	if key == "" {
		return "/web/*/" + pattern
	}
	return "/web/*/" + pattern + fromKey + url.QueryEscape(key)
}
