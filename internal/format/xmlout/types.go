package xmlout

import (
	"net/netip"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lang is the tag if xml:lang can hold it, or else empty.
func Lang(tag string) string {
	if tag == "" || !isLetter(tag[0]) {
		return ""
	}
	allowed := isLetter
	for part := range strings.SplitSeq(tag, "-") {
		if len(part) > 8 || !consistsOf(part, allowed) {
			return ""
		}
		allowed = isAlphanumeric
	}
	return tag
}

// URI percent-encodes whatever would make text an invalid xs:anyURI.
// A sound URL is returned as it is.
func URI(text string) string {
	scheme, rest, _ := strings.Cut(text, ":")
	if rest == "" || rest == "//" || !consistsOf(scheme, inScheme) || !isLetter(scheme[0]) {
		return encode(text, ":@#")
	}
	head := len(scheme) + len(":")
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		authority := after
		if end := strings.IndexAny(after, "/?#"); end >= 0 {
			authority = after[:end]
		}
		if !isAuthority(authority) {
			return scheme + "://" + encode(authority, ":@") + encodeTail(after[len(authority):])
		}
		head += len("//") + len(authority)
	}
	if tail := encodeTail(text[head:]); tail != text[head:] {
		return text[:head] + tail
	}
	return text
}

func isAuthority(host string) bool {
	if user, rest, ok := strings.Cut(host, "@"); ok && encode(user, "") == user {
		host = rest
	}
	if i := strings.LastIndexByte(host, ':'); i >= 0 {
		if _, err := strconv.ParseUint(host[i+1:], 10, 16); err == nil {
			host = host[:i]
		}
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		address, err := netip.ParseAddr(host[1 : len(host)-1])
		return err == nil && address.Is6() && address.Zone() == ""
	}
	return encode(host, ":@") == host
}

// encodeTail encodes a path, a query and a fragment.
func encodeTail(text string) string {
	if before, fragment, ok := strings.Cut(text, "#"); ok {
		return encode(before, "") + "#" + encode(fragment, "#")
	}
	return encode(text, "")
}

// encode percent-encodes what no part of a URI may hold, and the characters in also.
func encode(text, also string) string {
	const hex = "0123456789ABCDEF"
	var b []byte
	done := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		stray := r == '%' && (len(text) < i+3 || !consistsOf(text[i+1:i+3], isHex))
		if !isAlphanumeric(text[i]) && (stray || isForbidden(r) || strings.ContainsRune(also, r)) {
			b = append(b, text[done:i]...)
			for _, c := range []byte(text[i : i+size]) {
				b = append(b, '%', hex[c>>4], hex[c&15])
			}
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return string(b) + text[done:]
}

func isForbidden(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneError && r <= 0xffff ||
		strings.ContainsRune(" \"<>[]{}|\\^`", r)
}

// consistsOf reports whether text has at least one byte, and only allowed ones.
func consistsOf(text string, allowed func(byte) bool) bool {
	for i := range len(text) {
		if !allowed(text[i]) {
			return false
		}
	}
	return text != ""
}

func isLetter(c byte) bool       { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }
func isHex(c byte) bool          { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }
func inScheme(c byte) bool       { return isAlphanumeric(c) || c == '+' || c == '-' || c == '.' }
