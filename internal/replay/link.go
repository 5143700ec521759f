package replay

import (
	"regexp"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// linker turns a document's links into archival paths.
//
// It joins a link to its base without parsing it as weburl does, because a
// link's bytes must stay as they are: only the browser knows the document's
// charset, and so how to escape them.
type linker struct {
	timestamp string
	base      address
	// room, unless nil, is how many more bytes links may add to a text that is held in memory.
	// Each repeats the base, so a small page could otherwise grow without bound.
	room *int
}

// address is an absolute http or https address. The rest is query and fragment.
type address struct {
	scheme, authority, path, rest string
}

func (a address) String() string { return a.scheme + "://" + a.authority + a.path + a.rest }

func (a address) size() int { return len(a.authority) + len(a.path) + len(a.rest) }

func newLinker(at time.Time, u weburl.URL) linker {
	query := strings.TrimPrefix(u.RequestURI(), u.Path())
	return linker{
		timestamp: Timestamp(at),
		base:      address{scheme: u.Scheme(), authority: u.Host(), path: u.Path(), rest: query},
	}
}

// isOff is true for the zero linker, which changes nothing.
func (l linker) isOff() bool { return l.timestamp == "" }

// rewrite leaves alone what fetches no web address: "", "#top", "data:…".
func (l linker) rewrite(link string, m Modifier) string {
	if l.isOff() || !l.takeRoom() {
		return link
	}
	target, ok := l.base.resolve(link)
	if !ok {
		return link
	}
	return prefix(l.timestamp, m) + target.String()
}

// takeRoom reports whether there is room for one more link.
func (l linker) takeRoom() bool {
	if l.room == nil {
		return true
	}
	const ownPart = len("/web/20060102150405im_/https://")
	*l.room -= ownPart + l.base.size()
	return *l.room >= 0
}

var (
	linkScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	lineBreaks = strings.NewReplacer("\t", "", "\r", "", "\n", "")
)

func (a address) resolve(link string) (address, bool) {
	link = lineBreaks.Replace(strings.TrimFunc(link, func(r rune) bool { return r <= ' ' }))
	scheme := strings.ToLower(linkScheme.FindString(link))
	if link == "" || link[0] == '#' || scheme != "" && scheme != "http:" && scheme != "https:" {
		return address{}, false
	}
	path, rest := link[len(scheme):], ""
	if i := strings.IndexAny(path, "?#"); i >= 0 {
		path, rest = path[:i], path[i:]
	}
	path = strings.ReplaceAll(path, `\`, "/")
	switch changesScheme := scheme != "" && scheme != a.scheme+":"; {
	case changesScheme:
		a.scheme = strings.TrimSuffix(scheme, ":")
		fallthrough
	case strings.HasPrefix(path, "//"):
		a.authority, path, _ = strings.Cut(strings.TrimLeft(path, "/"), "/")
		path = "/" + path
	case path == "":
		path = a.path
		if query, _, _ := strings.Cut(a.rest, "#"); !strings.HasPrefix(rest, "?") {
			rest = query + rest
		}
	case path[0] != '/':
		path = a.path[:strings.LastIndex(a.path, "/")+1] + path
	}
	a.path, a.rest = withoutDots(path), rest
	return a, a.authority != ""
}

// withoutDots resolves dot segments. Left to the browser, one ".." too many
// would remove the host from an archival path.
func withoutDots(path string) string {
	var kept []string
	var endsInDots bool
	for segment := range strings.SplitSeq(path[1:], "/") {
		dots := strings.ReplaceAll(strings.ReplaceAll(segment, "%2e", "."), "%2E", ".")
		switch endsInDots = dots == "." || dots == ".."; {
		case !endsInDots:
			kept = append(kept, segment)
		case dots == ".." && len(kept) > 0:
			kept = kept[:len(kept)-1]
		}
	}
	if endsInDots {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}

var refreshValue = regexp.MustCompile(
	`(?is)^(\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?)(?:"([^"]*)|'([^']*)|(.*))`)

// rewriteRefresh is for a value such as "5; url=/next".
func (l linker) rewriteRefresh(value string, m Modifier) string {
	match := refreshValue.FindStringSubmatch(value)
	if match == nil {
		return value
	}
	link := match[2] + match[3] + match[4]
	if rewritten := l.rewrite(link, m); rewritten != link {
		return match[1] + rewritten
	}
	return value
}

// A candidate's address may hold commas, but cannot end in one.
var srcsetCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(,+|[^,]*)`)

// rewriteSrcset is for a value such as "a.png 1x, b.png 2x".
func (l linker) rewriteSrcset(value string) string {
	return srcsetCandidate.ReplaceAllStringFunc(value, func(candidate string) string {
		match := srcsetCandidate.FindStringSubmatch(candidate)
		return l.rewrite(match[1], Image) + match[2]
	})
}
