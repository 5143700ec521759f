package weburl

import "strings"

// OwnKey is the key of the scope whose pages are a part of the seed's site. A
// prefix with a query, such as /profile.php?id=5, is one page among others'.
func (s Scope) OwnKey() string {
	if s.Kind == Prefix && s.URL.query != "" {
		s.Kind = Page
	}
	return s.Around().Key()
}

// KeysAbove lists u's index key, and then those of the addresses above it: its
// folders, its host's home page, and the home pages of the domains over that.
func (u URL) KeysAbove() []string {
	keys := []string{u.Key()}
	for _, key := range u.ScopeKeys()[1:] {
		if folder, isPrefix := strings.CutSuffix(key, "/ *"); !isPrefix {
			keys = append(keys, strings.TrimSuffix(key, ", *")+")/")
		} else if !strings.HasSuffix(folder, ")") {
			keys = append(keys, folder)
		}
	}
	return keys
}

// ScopesBelow gives the keys of the scopes that lie under u: its folder and,
// for a home page, its subdomains.
func (u URL) ScopesBelow() []string {
	_, _, rest := u.keyParts()
	keys := []string{Scope{Kind: Prefix, URL: u}.OwnKey()}
	if rest == "/" && !u.isPublicSuffix() {
		keys = append(keys, Scope{Kind: Domain, URL: u}.Key())
	}
	return keys
}

// SharesHost reports whether two addresses have one host and port, as the index key sees them.
func (u URL) SharesHost(other URL) bool {
	host, port, _ := u.keyParts()
	otherHost, otherPort, _ := other.keyParts()
	return host == otherHost && port == otherPort
}
