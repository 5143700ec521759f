package weburl

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTypedLength is the most bytes that a seed or a scope may have. Their
// keys are indexed whole, and PostgreSQL limits the size of an index entry.
const MaxTypedLength = 2000

var (
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+-]*:`)
	hostAndPort  = regexp.MustCompile(`^[^:/]+:\d+([/?#]|$)`)
	hostName     = regexp.MustCompile(`^([a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}\.?$`)
)

// ParseTyped reads an address as people type it: the scheme may be missing.
// It is stricter than Parse about the host, so that a stray word, a number or
// an e-mail address is not taken for a site.
func ParseTyped(text string) (URL, error) {
	text = strings.TrimFunc(text, isBlank)
	if !utf8.ValidString(text) {
		return URL{}, ErrSyntax
	}
	if !schemePrefix.MatchString(text) || hostAndPort.MatchString(text) {
		if authority, _, _ := strings.Cut(text, "/"); strings.Contains(authority, "@") {
			return URL{}, ErrSyntax
		}
		text = "http://" + text
	}
	u, err := Parse(text)
	switch {
	case err != nil:
		return URL{}, err
	case !u.hasPlausibleHost(text):
		return URL{}, ErrSyntax
	case len(u.String()) > MaxTypedLength:
		return URL{}, ErrTooLong
	}
	return u, nil
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b'
}

func (u URL) hasPlausibleHost(typed string) bool {
	if u.isAddress() {
		// Browsers read "2024" and "1.5" as IPv4 addresses too.
		return u.host[0] == '[' || strings.Contains(typed, u.host)
	}
	return u.host == "localhost" || hostName.MatchString(u.host)
}
