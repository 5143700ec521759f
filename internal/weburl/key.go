package weburl

import (
	"regexp"
	"slices"
	"strings"
)

// Key is the index key (SURT), such as "cz,example)/blog?a=1". It is the key
// that pywb and cdxj-indexer make, so it forgets the scheme, "www", letter
// case, needless escapes, a final slash, session numbers and the order of
// parameters. It is printable ASCII without spaces.
func (u URL) Key() string {
	if u.IsZero() {
		return ""
	}
	host := withoutWWW(strings.Trim(u.host, "[]."))
	return joinKey(host, u.port, u.path, strings.TrimPrefix(u.query, "?"))
}

func joinKey(host, port, path, query string) string {
	labels := strings.Split(host, ".")
	slices.Reverse(labels)
	key := strings.Join(labels, ",")
	if port != "" && port != "0" {
		key += ":" + port
	}
	return key + ")" + keyPath(resolveDots(unescapeFully(path))) + keyQuery(query)
}

// withoutWWW drops a first label such as "www" or "www2".
func withoutWWW(host string) string {
	first, rest, found := strings.Cut(host, ".")
	if found && strings.TrimRight(first, digits) == "www" {
		return rest
	}
	return host
}

// resolveDots also drops empty segments. Unlike path.Clean it keeps a ".."
// that has nothing to undo, and lets one undo an empty segment.
func resolveDots(path string) string {
	var kept []string
	for segment := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		switch {
		case segment == ".":
		case segment == ".." && len(kept) > 0:
			kept = kept[:len(kept)-1]
		default:
			kept = append(kept, segment)
		}
	}
	kept = slices.DeleteFunc(kept, func(segment string) bool { return segment == "" })
	return "/" + strings.Join(kept, "/")
}

// ASP.NET can keep a session's number in a segment of the path.
var pathSessions = []*regexp.Regexp{
	regexp.MustCompile(`^(.*/)\((?:[a-z]\([0-9a-z]{24}\))+\)/([^?]+\.aspx.*)$`),
	regexp.MustCompile(`^(.*/)\([0-9a-z]{24}\)/([^?]+\.aspx.*)$`),
}

func keyPath(unescaped string) string {
	path := strings.ToLower(escapeOnce(unescaped))
	if strings.Contains(path, ".aspx") {
		path = dropSessions(path, pathSessions)
	}
	if path == "/" {
		return path
	}
	return strings.TrimSuffix(path, "/")
}

var querySessions = []*regexp.Regexp{
	sessionParameter(`jsessionid=[0-9a-z]{32}`),
	sessionParameter(`phpsessid=[0-9a-z]{32}`),
	sessionParameter(`sid=[0-9a-z]{32}`),
	sessionParameter(`aspsessionid[a-z]{8}=[a-z]{24}`),
	sessionParameter(`cfid=[^&]+&cftoken=[^&]+`),
}

func sessionParameter(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^(.*)` + pattern + `(?:&(.*))?$`)
}

// keyQuery is empty, or starts with a question mark.
func keyQuery(query string) string {
	query = strings.ToLower(escapeOnce(unescapeFully(query)))
	if strings.Contains(query, "id") {
		query = dropSessions(query, querySessions)
	}
	if query == "" {
		return ""
	}
	parameters := strings.Split(query, "&")
	slices.SortFunc(parameters, func(a, b string) int {
		nameA, _, _ := strings.Cut(a, "=")
		nameB, _, _ := strings.Cut(b, "=")
		if nameA != nameB {
			return strings.Compare(nameA, nameB)
		}
		return strings.Compare(a, b)
	})
	return "?" + strings.Join(parameters, "&")
}

// dropSessions keeps what each pattern's two groups match.
func dropSessions(text string, patterns []*regexp.Regexp) string {
	for _, pattern := range patterns {
		text = pattern.ReplaceAllString(text, "$1$2")
	}
	return text
}
