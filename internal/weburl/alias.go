package weburl

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var pathParameter = regexp.MustCompile(`;[^/]*`)

// Aliases lists u and the addresses for which a server may well give the same
// page: folded, or without its port, its ";parameters", its tracking parameters
// or its query. A rule that closes is matched against them all.
func (u URL) Aliases() []URL {
	aliases := []URL{u}
	for _, simplify := range []func(*URL){
		func(a *URL) { *a = a.folded() },
		func(a *URL) { a.port = "" },
		func(a *URL) { a.path = pathParameter.ReplaceAllString(a.path, "") },
		func(a *URL) { a.query = withoutTracking(a.query) },
		func(a *URL) { a.query = "" },
	} {
		for _, alias := range aliases {
			if simplify(&alias); !slices.Contains(aliases, alias) {
				aliases = append(aliases, alias)
			}
		}
	}
	return aliases
}

var escapedLetters = regexp.MustCompile(`(?i)[a-z]?(%(25)*[89a-f][0-9a-f])+`)

// folded has the letters beyond ASCII composed and in lower case, as the index key has not.
func (u URL) folded() URL {
	fold := func(escaped string) string {
		text := unescapeFully(escaped)
		if !utf8.ValidString(text) {
			return escaped
		}
		return escapeOnce(strings.ToLower(norm.NFC.String(text)))
	}
	if strings.Contains(u.path, "%") || strings.Contains(u.query, "%") {
		u.path = escapedLetters.ReplaceAllStringFunc(u.path, fold)
		u.query = escapedLetters.ReplaceAllStringFunc(u.query, fold)
	}
	return u
}

// Folded is the scope as a rule that closes is matched: against the Aliases of an address.
func (s Scope) Folded() Scope { return Scope{s.Kind, s.URL.folded()} }

// Closes reports whether the scope covers any alias of u.
func (s Scope) Closes(u URL) bool { return slices.ContainsFunc(u.Aliases(), s.Folded().Covers) }

// OtherSpellings gives the starts of the index keys of the addresses that
// differ from the scope's only in letters beyond ASCII. Most scopes have none.
func (s Scope) OtherSpellings() []string {
	host, rest, _ := strings.Cut(s.Folded().Key(), ")")
	start := wideLetter.FindStringIndex(rest)
	if start == nil {
		return nil
	}
	key := host + ")" + rest[:start[0]]
	// Decomposed, a letter may start with a plain one.
	if plain := norm.NFD.String(unescapeFully(rest[start[0]:]))[0]; plain < utf8.RuneSelf {
		return []string{key + "%", key + string(plain) + "%"}
	}
	return []string{key + "%"}
}

var wideLetter = regexp.MustCompile(`%[c-f][0-9a-f]`)
