package robots

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// Path is where a server keeps its file.
const Path = "/robots.txt"

// ForReply gives the rules that follow from the last reply to a request for
// the file. A file that is not there allows everything, and a server error
// forbids everything.
func ForReply(status int, body []byte, tokens ...string) Rules {
	switch {
	case status >= http.StatusInternalServerError:
		return Rules{rules: []rule{newRule("/", false)}}
	case status >= http.StatusMultipleChoices:
		return Rules{}
	}
	return Parse(body, tokens...)
}

// Allows reports whether a path, with its query, may be fetched.
func (r Rules) Allows(requestURI string) bool {
	if len(r.rules) == 0 || requestURI == Path {
		return true
	}
	target := normalize(requestURI, false)
	for _, rule := range r.rules {
		if rule.matches(target) {
			return rule.allow
		}
	}
	return true
}

type rule struct {
	pattern  string
	anchored bool
	allow    bool
}

func newRule(pattern string, allow bool) rule {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	return rule{pattern: normalize(pattern, true), anchored: anchored, allow: allow}
}

// rank is higher for a longer pattern, and at equal length for "allow".
func (r rule) rank() int {
	rank := 2 * len(r.pattern)
	if r.anchored {
		rank += 2
	}
	if r.allow {
		rank++
	}
	return rank
}

// matches never backtracks: the leftmost place of each piece between two
// wildcards leaves the most room for the pieces after it.
func (r rule) matches(target string) bool {
	piece, pattern, wild := strings.Cut(r.pattern, "*")
	target, ok := strings.CutPrefix(target, piece)
	for ok && wild {
		piece, pattern, wild = strings.Cut(pattern, "*")
		if !wild && r.anchored {
			return strings.HasSuffix(target, piece)
		}
		_, target, ok = strings.Cut(target, piece)
	}
	return ok && (!r.anchored || target == "")
}

// normalize gives all spellings of a path the same percent-encoding. A "*"
// stays only where it is a wildcard.
func normalize(path string, wildcards bool) string {
	var out strings.Builder
	inQuery := false
	for path != "" {
		c, width := nextOctet(path)
		path = path[width:]
		bare := width == 1
		switch {
		case isUnreserved(c),
			bare && strings.IndexByte("/?:@!&()+,;=[]", c) >= 0,
			bare && wildcards && c == '*',
			inQuery && (c == ':' || c == '/'):
			out.WriteByte(c)
			inQuery = inQuery || c == '?'
		default:
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

func nextOctet(path string) (octet byte, width int) {
	if path[0] == '%' && len(path) >= 3 {
		if n, err := strconv.ParseUint(path[1:3], 16, 8); err == nil {
			return byte(n), 3
		}
	}
	return path[0], 1
}

func isUnreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
		c == '-' || c == '.' || c == '_' || c == '~'
}
