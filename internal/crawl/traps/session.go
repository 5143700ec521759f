package traps

import (
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

var (
	pathSession = regexp.MustCompile(
		`(?i);(?:jsessionid|phpsessid|sessionid)=[^/;?]*|/\((?:[a-z]\([\w-]{24,}\))+\)`)

	// sureSession names hold nothing else, whatever their value.
	sureSession = regexp.MustCompile(
		`^(phpsessid|jsessionid|aspsessionid[a-z]*|oscsid|zenid|cftoken)$`)
	// A parliament has sessions too, and "sid" is often a story's number.
	likelySession = wordSet("sid sess sessid session sessionid session_id sess_id sesid _sid")
	// sessionToken leaves out the 24 digits of a MongoDB key.
	sessionToken = regexp.MustCompile(`^([0-9A-Za-z]{26}|[0-9A-Za-z]{32,})$`)
	// vBulletin calls its session "s".
	forumScript = regexp.MustCompile(`/(showthread|showpost|forumdisplay|member)\.php$`)
)

// SeenKey is the address without session ids. It keeps scheme, "www" and letter case.
func SeenKey(u weburl.URL) string {
	a := split(u)
	switch {
	case a.session == "":
		return u.String()
	case a.query == "":
		return u.Origin() + a.path
	}
	return u.Origin() + a.path + "?" + a.query
}

// SessionTrap describes the session id in u, for a crawler that has left u out
// because it had seen its SeenKey. It gives false if u has none.
func SessionTrap(u weburl.URL) (crawl.Trap, bool) {
	if a := split(u); a.session != "" {
		return a.sessionTrap(), true
	}
	return crawl.Trap{}, false
}

func (a address) sessionTrap() crawl.Trap { return a.trap(Session, a.sessionPattern()) }

func (a address) sessionPattern() string { return ".*" + a.session }

func (a *address) dropPathSession() {
	if !strings.ContainsAny(a.path, ";(") {
		return
	}
	found := pathSession.FindString(a.path)
	if found == "" {
		return
	}
	a.session = `/\([A-Za-z]\(`
	if name, _, ok := strings.Cut(found, "="); ok {
		a.session = name + "="
	}
	if a.path = pathSession.ReplaceAllString(a.path, ""); a.path == "" {
		a.path = "/"
	}
}

func (a *address) dropQuerySession() {
	if a.query == "" {
		return
	}
	var kept []string
	for parameter := range strings.SplitSeq(a.query, "&") {
		if name, value, ok := strings.Cut(parameter, "="); ok && a.isSession(name, value) {
			a.session = "[?&]" + regexp.QuoteMeta(name) + "="
		} else {
			kept = append(kept, parameter)
		}
	}
	a.query = strings.Join(kept, "&")
}

func (a *address) isSession(name, value string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "amp;")
	if likelySession[name] || name == "s" && forumScript.MatchString(a.path) {
		return sessionToken.MatchString(value) && strings.ContainsAny(value, "0123456789") &&
			strings.Trim(value, "0123456789") != ""
	}
	if name == "cfid" {
		return strings.Contains(strings.ToLower(a.query), "cftoken=")
	}
	return sureSession.MatchString(name)
}

// maxSessions is how many pages are remembered as admitted with a session id.
const maxSessions = 512

// sessions holds the latest of those pages.
type sessions []uint64

func (s *sessions) refuse(a address) bool {
	return touch((*[]uint64)(s), hash(a.url.Origin(), a.path, a.query), maxSessions)
}
