package weburl

import (
	"regexp"
	"strings"
)

// Match is how far a query of the index reaches from its address. Unlike a scope, a
// prefix here may end anywhere: /blog takes in /blog2.
type Match string

// The matches, as the CDX API names them. The zero value is Exact.
const (
	Exact       Match = ""
	MatchPrefix Match = "prefix"
	MatchHost   Match = "host"
	MatchDomain Match = "domain"
)

var domainWildcard = regexp.MustCompile(`^(?i)(https?:/+)?\*\.`)

// CutWildcard reads "*.example.cz" and "example.cz/blog*".
func CutWildcard(address string) (string, Match) {
	if domainWildcard.MatchString(address) {
		return strings.TrimSuffix(strings.Replace(address, "*.", "", 1), "*"), MatchDomain
	}
	if prefix, found := strings.CutSuffix(address, "*"); found {
		return prefix, MatchPrefix
	}
	return address, Exact
}

// Check refuses a whole public suffix, whose list of hosts would be the registrar's.
func (m Match) Check(u URL) error {
	if m == MatchDomain && u.isPublicSuffix() {
		return ErrPublicSuffix
	}
	return nil
}

// Ranges gives the index keys that match, in order. It is nil for Exact.
func (m Match) Ranges(u URL) []KeyRange {
	host, port, rest := u.keyParts()
	switch m {
	case MatchHost:
		return []KeyRange{startingWith(host + port + ")")}
	case MatchDomain:
		return []KeyRange{startingWith(host + ")"), startingWith(host + ","), startingWith(host + ":")}
	case MatchPrefix:
		key := host + port + ")" + rest
		// The key has lost these endings, and a folder's own key has no slash.
		for _, ending := range []string{"/", "?"} {
			if strings.HasSuffix(u.RequestURI(), ending) && !strings.HasSuffix(key, ending) {
				return []KeyRange{{key, key + " "}, startingWith(key + ending)}
			}
		}
		return []KeyRange{startingWith(key)}
	}
	return nil
}
