package weburl

import "strings"

// Most links need no escaping, no IDNA and no repair. They are read here, many
// times faster than by the full parser, which gets all that is in doubt.

// resolvePlain is Resolve for a plain link. The base may be zero.
func (u URL) resolvePlain(link string) (URL, bool) {
	link = strings.Clone(link) // Or the address would keep its whole document in memory.
	if scheme, rest, found := strings.Cut(link, "://"); found {
		return parsePlain(scheme, rest)
	}
	if rest, found := strings.CutPrefix(link, "//"); found {
		return parsePlain(u.scheme, rest)
	}
	if u.IsZero() || link == "" || link[0] == '?' || link[0] == '#' || strings.Contains(link, ":") {
		return URL{}, false
	}
	if link[0] == '/' {
		return u.withPlainTarget(link)
	}
	folder := u.path[:strings.LastIndexByte(u.path, '/')]
	link = strings.TrimPrefix(link, "./")
	for ; strings.HasPrefix(link, "../"); link = link[len("../"):] {
		folder = folder[:max(strings.LastIndexByte(folder, '/'), 0)]
	}
	return u.withPlainTarget(folder + "/" + link)
}

func parsePlain(scheme, rest string) (URL, bool) {
	authority, target := rest, "/"
	if i := strings.IndexByte(rest, '/'); i >= 0 {
		authority, target = rest[:i], rest[i:]
	}
	host, port, hasPort := strings.Cut(authority, ":")
	if scheme != "http" && scheme != "https" || !isPlainHost(host) || hasPort && !isPlainPort(port) {
		return URL{}, false
	}
	return URL{scheme: scheme, host: host, port: port}.withPlainTarget(target)
}

func (u URL) withPlainTarget(target string) (URL, bool) {
	target, _, _ = strings.Cut(target, "#")
	u.path, _, _ = strings.Cut(target, "?")
	u.query = target[len(u.path):]
	for i := range len(target) {
		if c := target[i]; !isAlphanumeric(c) && strings.IndexByte("/.-_?=&%~+,;:@!$()*", c) < 0 {
			return URL{}, false
		}
	}
	hasDots := strings.Contains(u.path, "/.") ||
		strings.Contains(u.path, "%2e") || strings.Contains(u.path, "%2E")
	return u, !hasDots && len(u.host)+len(target) < MaxLength/2
}

func isPlainHost(host string) bool {
	labels, numbers, last := 0, 0, ""
	for label := range strings.SplitSeq(host, ".") {
		if !isPlainLabel(label) {
			return false
		}
		if labels, last = labels+1, label; isNumber(label, "255") {
			numbers++
		}
	}
	// A host that ends in a number is an IPv4 address, in one of many spellings.
	return last[0] >= 'a' || labels == 4 && numbers == 4
}

func isPlainLabel(label string) bool {
	for i := range len(label) {
		if c := label[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' {
			return false
		}
	}
	return label != "" && !strings.HasPrefix(label, "xn--")
}

func isPlainPort(port string) bool {
	return isNumber(port, "65535") && port != "0" && port != "80" && port != "443"
}

// isNumber reports whether text is a number up to most, without leading zeros.
func isNumber(text, most string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != "" && (text[0] != '0' || text == "0") &&
		(len(text) < len(most) || len(text) == len(most) && text <= most)
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// coversPlainly answers Covers where the hosts alone decide, without making keys.
func (s Scope) coversPlainly(u URL) (covers, sure bool) {
	if s.URL.IsZero() || u.IsZero() || s.URL.host[0] == '[' || u.host[0] == '[' {
		return false, false
	}
	if !strings.Contains(u.host, withoutWWW(strings.Trim(s.URL.host, "."))) {
		return false, true
	}
	whole := s.Kind == Host || s.Kind == Prefix && s.URL.path == "/" ||
		s.Kind == Domain && len(u.host) < MaxTypedLength
	return true, whole && u.host == s.URL.host && u.port == s.URL.port
}
