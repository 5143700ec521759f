// Package weburl parses web addresses as browsers do, makes their index keys
// and matches them against scopes.
package weburl

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"
)

// MaxLength is the most bytes that an address may have.
const MaxLength = 32 << 10

// The causes for which an address is refused.
var (
	ErrSyntax  = errors.New("not a web address")
	ErrScheme  = errors.New("not an http or https address")
	ErrTooLong = errors.New("address too long")
)

// URL is an http or https address in its normal form, without user name,
// password or fragment. It is plain ASCII, and equal addresses compare equal.
type URL struct {
	scheme string
	host   string
	port   string
	path   string
	query  string
}

// Parse reads an absolute address.
func Parse(text string) (URL, error) {
	if len(text) > MaxLength {
		return URL{}, ErrTooLong
	}
	if plain, ok := (URL{}).resolvePlain(text); ok {
		return plain, nil
	}
	return normal(whatwg.Parse(text))
}

// Resolve reads a link found on the page at u.
func (u URL) Resolve(link string) (URL, error) {
	if len(link) > MaxLength {
		return URL{}, ErrTooLong
	}
	if plain, ok := u.resolvePlain(link); ok {
		return plain, nil
	}
	return normal(whatwg.ParseRef(u.String(), link))
}

func normal(parsed *whatwg.Url, err error) (URL, error) {
	if err != nil {
		return URL{}, ErrSyntax
	}
	if parsed.Scheme() != "http" && parsed.Scheme() != "https" {
		return URL{}, ErrScheme
	}
	u := URL{
		scheme: parsed.Scheme(),
		host:   parsed.Hostname(),
		port:   parsed.Port(),
		path:   parsed.Pathname(),
	}
	if !isKeyable(u.host) {
		return URL{}, ErrSyntax
	}
	// Search drops the mark of an empty query, which browsers do send.
	if _, query, ok := strings.Cut(parsed.Href(true), "?"); ok {
		u.query = "?" + query
	}
	if len(u.String()) > MaxLength {
		return URL{}, ErrTooLong
	}
	return u, nil
}

// isKeyable refuses hosts that browsers parse but no server has, and whose
// index key would be another host's: "cz,example" would pass for example.cz.
func isKeyable(host string) bool {
	return !strings.ContainsAny(host, ",)") && !strings.Contains("."+host, "..")
}

// MustParse is Parse for addresses written in the source.
func MustParse(text string) URL {
	u, err := Parse(text)
	if err != nil {
		panic(fmt.Sprintf("weburl: %q: %v", text, err))
	}
	return u
}

// IsZero reports whether u holds no address.
func (u URL) IsZero() bool { return u.scheme == "" }

// Scheme is "http" or "https".
func (u URL) Scheme() string { return u.scheme }

// Hostname is the host without its port. An IPv6 address keeps its brackets.
func (u URL) Hostname() string { return u.host }

// BareHost is Hostname without brackets, as a resolver or a certificate takes it.
func (u URL) BareHost() string { return strings.Trim(u.host, "[]") }

// Port is empty for the scheme's own port.
func (u URL) Port() string { return u.port }

// Host is the value of a request's Host header.
func (u URL) Host() string {
	if u.port == "" {
		return u.host
	}
	return u.host + ":" + u.port
}

// HostPort is what a dialer takes: Host, with the scheme's own port spelt out.
func (u URL) HostPort() string {
	if u.scheme == "https" {
		return u.host + ":" + cmp.Or(u.port, "443")
	}
	return u.host + ":" + cmp.Or(u.port, "80")
}

// Origin is the scheme, host and port.
func (u URL) Origin() string { return u.scheme + "://" + u.Host() }

// Home is the home page of u's host.
func (u URL) Home() URL {
	u.path, u.query = "/", ""
	return u
}

// Path is the escaped path, which starts with a slash.
func (u URL) Path() string { return u.path }

// HasQuery goes by the index key, for which an escaped question mark starts a query too.
func (u URL) HasQuery() bool { return strings.Contains(u.Key(), "?") }

// RequestURI is the path and the query.
func (u URL) RequestURI() string { return u.path + u.query }

func (u URL) String() string {
	if u.IsZero() {
		return ""
	}
	if u.port == "" {
		return u.scheme + "://" + u.host + u.path + u.query
	}
	return u.scheme + "://" + u.host + ":" + u.port + u.path + u.query
}

// Site is the registered domain, or the host where there is none.
func (u URL) Site() string {
	host := strings.TrimSuffix(u.host, ".")
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil || u.isAddress() {
		return host
	}
	return site
}

func (u URL) isAddress() bool {
	_, err := netip.ParseAddr(u.BareHost())
	return err == nil
}

// MarshalText writes the address.
func (u URL) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (u *URL) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*u = URL{}
		return nil
	}
	*u, err = Parse(string(text))
	return err
}
