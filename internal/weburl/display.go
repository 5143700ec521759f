package weburl

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Display is the address as a browser's bar shows it: without the scheme, and
// with letters in place of their escapes. It is for reading, not for parsing.
func (u URL) Display() string {
	if name, err := idna.Display.ToUnicode(u.host); err == nil {
		u.host = name
	}
	if u.RequestURI() == "/" {
		return u.Host()
	}
	path, err := url.PathUnescape(u.path)
	hidden := func(r rune) bool { return !unicode.IsPrint(r) }
	if err != nil || !utf8.ValidString(path) || strings.ContainsFunc(path, hidden) {
		path = u.path
	}
	return u.Host() + path + u.query
}

// String shows the scope as a pattern, such as "example.cz/blog/*".
func (s Scope) String() string {
	u := s.URL
	switch s.Kind {
	case Prefix:
		u.query = ""
		return strings.TrimSuffix(u.Display(), "/") + "/*"
	case Host:
		u.path, u.query = "/", ""
		return u.Display() + "/*"
	case Domain:
		u.host, u.path, u.query = u.KeyHostName(), "/", ""
		return "*." + u.Display() + "/*"
	case Page:
	}
	return u.Display()
}
