package weburl

import (
	"cmp"
	"regexp"
	"strings"
)

// Expression is a regular expression for the scope's addresses, for programs that know no
// scopes. Unlike Covers, it minds the order of a page's parameters, and needless escapes.
func (s Scope) Expression() string {
	host, port := regexp.QuoteMeta(s.URL.KeyHostName()), ""
	if s.URL.isAddress() {
		host = regexp.QuoteMeta(s.URL.Hostname())
	}
	if s.URL.Port() != "" {
		port = ":" + s.URL.Port()
	}
	start := `(?i)^https?://(www\d*\.)?` + host + port
	folder := regexp.QuoteMeta(strings.TrimSuffix(s.URL.Path(), "/"))
	switch s.Kind {
	case Page:
		query := strings.TrimPrefix(s.URL.RequestURI(), s.URL.Path())
		return start + folder + "/?" + regexp.QuoteMeta(query) + "$"
	case Prefix:
		return start + folder + "([/?]|$)"
	case Domain:
		return `(?i)^https?://([^/?@]*\.)?` + host + cmp.Or(port, `(:\d+)?`) + "/"
	}
	return start + "/"
}
