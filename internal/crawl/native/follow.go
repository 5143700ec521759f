package native

import (
	"fmt"
	"net/http"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxRedirects = 10
	// maxDepth ends the chain where a missing image is answered with a page.
	maxDepth = 5
)

// follow opens what a reply leads to.
func (s *seed) follow(t *task, o *outcome) {
	if !o.location.IsZero() {
		s.redirect(t, o.location, t.Role)
	}
	via := t.URL.String()
	for _, link := range o.links {
		if s.frontier.hasSeen(link.URL) {
			continue
		}
		switch link.Kind {
		case links.Anchor:
			if s.Verdict != crawl.Moved && s.Scope.Covers(link.URL) {
				s.frontier.postpone(&task{URL: link.URL, Role: roleLink, Via: via})
			}
		case links.Embed:
			if t.Depth < maxDepth {
				s.open(&task{URL: link.URL, Role: roleEmbed, Via: via, Depth: t.Depth + 1})
			}
		case links.Refresh:
			if t.Role == roleSeed {
				// Without its target, the seed would replay as an empty page.
				s.redirect(t, link.URL, roleEmbed)
			} else {
				s.redirect(t, link.URL, t.Role)
			}
		}
	}
}

func (s *seed) redirect(from *task, to weburl.URL, as role) {
	if from.Redirects < maxRedirects && (as != roleLink || s.Scope.Covers(to)) {
		s.open(&task{
			URL: to, Role: as, Via: from.URL.String(),
			Depth: from.Depth, Redirects: from.Redirects + 1,
		})
	}
}

// arrive judges the outcome of the seed itself, or of one of its redirects.
func (s *seed) arrive(t *task, o *outcome) {
	if t.Redirects == 0 && o.isReply() {
		s.Result.CapturedAt = o.at
	}
	var where string
	if t.Redirects > 0 {
		where = "redirects to " + t.URL.String() + ": "
	}
	switch {
	case !o.isReply():
		s.judge(stopFor(o.cause), where+o.detail)
	case o.status >= http.StatusBadRequest:
		s.judge(crawl.SeedError, fmt.Sprintf("%sstatus %d", where, o.status))
	case o.location.IsZero() && isRedirect(o.status):
		s.judge(crawl.SeedError, where+"a redirect to no web address")
	case o.location.IsZero():
		s.land(t, o, where)
	case t.Redirects >= maxRedirects || s.frontier.hasSeen(o.location):
		s.judge(crawl.SeedError, "redirects that never end")
	default:
		s.followToHTTPS(t.URL, o.location)
	}
}

// land judges the page at which the seed's redirects ended.
func (s *seed) land(t *task, o *outcome, where string) {
	s.Home = t.URL.Origin()
	host := weburl.Scope{Kind: weburl.Host, URL: s.Scope.URL}
	switch {
	case !t.inScope && !host.Covers(t.URL):
		s.judge(crawl.Moved, where+"another site")
	case o.truncated != "":
		s.judge(crawl.Truncated, where+o.detail)
	case !t.inScope:
		s.Result.Detail = where + "outside the scope"
	}
}

// followToHTTPS moves the scope along when a server's https has a port of its own.
func (s *seed) followToHTTPS(from, to weburl.URL) {
	upgrade := from.Scheme() == "http" && to.Scheme() == "https" && from.Hostname() == to.Hostname()
	if upgrade && from.Port() != to.Port() && s.Scope.Covers(from) {
		if moved, err := weburl.Parse(to.Origin() + s.Scope.URL.RequestURI()); err == nil {
			s.Scope.URL = moved
		}
	}
}

// judge fixes the reason to stop. The first one stands.
func (s *seed) judge(stop crawl.Stop, detail string) {
	if s.Verdict == "" {
		s.Verdict, s.Result.Detail = stop, detail
	}
}

func stopFor(cause crawl.Cause) crawl.Stop {
	switch cause {
	case crawl.CausePrivate:
		return crawl.PrivateAddress
	case crawl.CauseRobots:
		return crawl.RobotsForbid
	default:
		return crawl.Unreachable
	}
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}
