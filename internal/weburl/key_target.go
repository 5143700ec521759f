package weburl

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// EscapeInvalid prepares an address from an archive file for parsing. If it is
// not UTF-8 its other bytes become escapes, where Parse would lose them.
func EscapeInvalid(address string) string {
	if utf8.ValidString(address) {
		return address
	}
	return escapeBytes(address, func(c byte) bool { return c >= utf8.RuneSelf })
}

// TargetKey is the index key of a record's target URI, which may have any
// scheme and need not be valid. For an address in its normal form it equals
// URL.Key. A target that cannot be split into parts is its own key.
func TargetKey(target string) string {
	if target == "" {
		return "-"
	}
	t, ok := splitTarget(target)
	if !ok || strings.HasPrefix(target, "filedesc") {
		return escapeBytes(target, isUnprintable)
	}
	host := targetHost(t.host)
	if host == "" {
		path, query := keyPath(unescapeFully(t.path)), keyQuery(t.query)
		if path == "" && query != "" {
			path = "/"
		}
		return t.scheme + ":" + path + query
	}
	if t.scheme != "dns" {
		host = withoutWWW(host)
	}
	return joinKey(host, t.port, t.path, t.query)
}

type targetParts struct {
	scheme, host, port, path, query string
}

var (
	anyScheme   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	lineBreaks  = strings.NewReplacer("\t", "", "\r", "", "\n", "")
	webPrefixes = regexp.MustCompile(`^(?:https?://)+(https?://)`)
)

func splitTarget(target string) (t targetParts, ok bool) {
	target = lineBreaks.Replace(strings.Trim(target, " \t\n\v\f\r"))
	if target == "" {
		return t, false
	}
	if !anyScheme.MatchString(target) {
		target = "http://" + target
	}
	if strings.Contains(target, "//http") {
		target = webPrefixes.ReplaceAllString(target, "$1")
	}
	target, _, _ = strings.Cut(target, "#")
	target, t.query, _ = strings.Cut(target, "?")
	t.scheme, t.path, _ = strings.Cut(target, ":")
	if rest, found := strings.CutPrefix(t.path, "//"); found {
		authority, _, _ := strings.Cut(rest, "/")
		t.path = rest[len(authority):]
		t.host, t.port = splitAuthority(authority)
	}
	if t.host == "" && t.path != "" && strings.HasPrefix(t.scheme, "http") {
		t.host, t.path, _ = strings.Cut(strings.TrimLeft(t.path, "/"), "/")
		t.path = "/" + t.path
	}
	t.port, ok = targetPort(t.scheme, t.port)
	return t, ok
}

func splitAuthority(authority string) (host, port string) {
	authority = strings.TrimRight(authority[strings.LastIndex(authority, "@")+1:], ":")
	if _, bracketed, found := strings.Cut(authority, "["); found {
		host, authority, _ = strings.Cut(bracketed, "]")
		_, port, _ = strings.Cut(authority, ":")
		return host, port
	}
	host, port, _ = strings.Cut(authority, ":")
	return host, port
}

// targetPort is empty for the scheme's own port.
func targetPort(scheme, port string) (string, bool) {
	if port == "" {
		return "", true
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if scheme = strings.ToLower(scheme); scheme == "http" && number == 80 ||
		scheme == "https" && number == 443 {
		return "", true
	}
	return strconv.FormatUint(number, 10), err == nil
}

// The other indexers follow IDNA 2003, in which "ß" is "ss".
var idna2003 = idna.New(idna.MapForLookup(), idna.Transitional(true),
	idna.StrictDomainName(false), idna.ValidateLabels(false), idna.VerifyDNSLength(true))

func targetHost(host string) string {
	host = unescapeFully(host)
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if ascii, err := idna2003.ToASCII(strings.ToValidUTF8(host, "")); err == nil {
			host = ascii
		}
	}
	host = strings.Trim(strings.ReplaceAll(host, "..", "."), ".")
	if strings.Trim(host, digits+".") == "" {
		// Short and octal forms of an IPv4 address, such as 127.1.
		if address, err := Parse("http://" + host); err == nil {
			return address.host
		}
	}
	return strings.ToLower(escapeOnce(host))
}
