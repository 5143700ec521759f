package native

import (
	"fmt"
	"net/http"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// arrive judges the outcome of the seed itself, or of one of its redirects.
func (s *seed) arrive(t *task, o *outcome) {
	if t.redirects == 0 && o.isReply() {
		s.Result.CapturedAt = o.at
	}
	var where string
	if t.redirects > 0 {
		where = "redirects to " + t.url.String() + ": "
	}
	switch {
	case !o.isReply():
		s.judge(o.cause.Stop(), where+o.detail)
	case o.status >= http.StatusBadRequest:
		s.judge(crawl.SeedError, fmt.Sprintf("%sstatus %d", where, o.status))
	case o.location.IsZero() && isRedirect(o.status):
		s.judge(crawl.SeedError, where+"a redirect to no web address")
	case o.location.IsZero():
		s.land(t, o, where)
	case s.excludes(o.location):
		s.judge(crawl.Excluded, "redirects to "+o.location.String())
	case t.redirects >= maxRedirects || s.hasSeen(s.target(t, o)):
		s.judge(crawl.SeedError, "redirects that never end")
	default:
		s.followToHTTPS(t.url, o.location)
	}
}

// land judges the page at which the seed's redirects ended.
func (s *seed) land(t *task, o *outcome, where string) {
	s.Home = t.url.Origin()
	s.Result.Landing, s.Result.Address, s.Result.Digest = s.storedAs(t.url), o.ip.String(), o.digest
	host := weburl.Scope{Kind: weburl.Host, URL: s.Scope.URL}
	switch {
	case !t.is(inside) && !host.Covers(t.url):
		s.judge(crawl.Moved, where+"another site")
	case o.truncated != "":
		s.judge(crawl.Truncated, where+o.detail)
	case !t.is(inside):
		s.Result.Detail = s.mask(where) + "outside the scope"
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
		s.Verdict, s.Result.Detail = stop, s.mask(detail)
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
