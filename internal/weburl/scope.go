package weburl

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// ScopeKind says how far a scope reaches from its address.
type ScopeKind string

// The kinds of scope, from the narrowest to the widest.
const (
	Page   ScopeKind = "page"
	Prefix ScopeKind = "prefix"
	Host   ScopeKind = "host"
	Domain ScopeKind = "domain"
)

// ScopeKinds lists the kinds from the narrowest to the widest.
func ScopeKinds() []ScopeKind { return []ScopeKind{Page, Prefix, Host, Domain} }

// The causes for which a scope is refused.
var (
	ErrScopeKind    = errors.New("a scope is page, prefix, host or domain")
	ErrPublicSuffix = errors.New("a whole public suffix cannot be a scope")
)

// Scope is a set of addresses. Like the index key it ignores scheme, "www"
// and letter case, so that no other spelling of an address escapes it.
type Scope struct {
	Kind ScopeKind `json:"kind"`
	URL  URL       `json:"url"`
}

// NewScope checks the kind against the address. An empty kind means the host
// for a bare site, and a prefix where the address has a path.
func NewScope(kind ScopeKind, u URL) (Scope, error) {
	if kind == "" {
		kind = Prefix
		if u.path == "/" {
			kind = Host
		}
	}
	if !slices.Contains(ScopeKinds(), kind) {
		return Scope{}, fmt.Errorf("%q: %w", kind, ErrScopeKind)
	}
	if kind == Domain && u.isPublicSuffix() {
		return Scope{}, ErrPublicSuffix
	}
	return Scope{Kind: kind, URL: u}, nil
}

// KeyHostName is the host as the index key sees it, without "www".
func (u URL) KeyHostName() string {
	host, _, _ := u.keyParts()
	labels := strings.Split(host, ",")
	slices.Reverse(labels)
	return strings.Join(labels, ".")
}

func (u URL) isPublicSuffix() bool {
	name := u.KeyHostName()
	suffix, _ := publicsuffix.PublicSuffix(name)
	return suffix == name && name != "localhost" && !u.isAddress()
}

var pageFile = regexp.MustCompile(`(?i)\.([sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$`)

// Around is the scope of a crawl that starts at the scope's address. A prefix
// that names a page, such as /docs/index.html, stands for the page's folder.
func (s Scope) Around() Scope {
	if s.Kind == Prefix && pageFile.MatchString(s.URL.path) {
		s.URL.path, _ = path.Split(s.URL.path)
		s.URL.query = ""
	}
	return s
}

// Key names the set of addresses: equal sets have equal keys.
func (s Scope) Key() string {
	host, port, rest := s.URL.keyParts()
	switch s.Kind {
	case Page:
		return host + port + ")" + rest
	case Prefix:
		folder, _, _ := strings.Cut(rest, "?")
		return prefixKey(host+port, strings.TrimSuffix(folder, "/"))
	case Host:
		return prefixKey(host+port, "")
	case Domain:
		return domainKey(host, port)
	}
	return ""
}

// Covers reports whether u is in the scope.
func (s Scope) Covers(u URL) bool {
	if covers, sure := s.coversPlainly(u); sure {
		return covers
	}
	return slices.Contains(u.ScopeKeys(), s.Key())
}

// ScopeKeys lists the key of every scope that covers u, so that a table of
// scopes is searched by equality.
func (u URL) ScopeKeys() []string {
	host, port, rest := u.keyParts()
	keys := []string{host + port + ")" + rest}

	folder, _, _ := strings.Cut(rest, "?")
	folder = strings.TrimSuffix(folder, "/") + "/"
	for i := range min(len(folder), MaxTypedLength) {
		if folder[i] == '/' {
			keys = append(keys, prefixKey(host+port, folder[:i]))
		}
	}
	for i := range min(len(host), MaxTypedLength) + 1 {
		if i == len(host) || host[i] == ',' && !u.isAddress() {
			keys = append(keys, domainKey(host[:i], ""))
			if port != "" {
				keys = append(keys, domainKey(host[:i], port))
			}
		}
	}
	return keys
}

// A key never holds a space, so no page's key looks like one of these.
func prefixKey(host, folder string) string { return host + ")" + folder + "/ *" }
func domainKey(host, port string) string   { return host + port + ", *" }

// keyParts splits the index key. The port comes with its colon.
func (u URL) keyParts() (host, port, rest string) {
	host, rest, _ = strings.Cut(u.Key(), ")/")
	if u.port != "" && strings.HasSuffix(host, ":"+u.port) {
		port = ":" + u.port
	}
	return strings.TrimSuffix(host, port), port, "/" + rest
}
