package native

import (
	"fmt"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/robots"
)

const (
	rulesLast = 24 * time.Hour
	// closedFor is how long a server that is down gets no request.
	closedFor = 10 * time.Minute
	// maxSilences is how many addresses in a row go unanswered before a server counts as down.
	maxSilences = 10
)

// server is what is known of one origin.
type server struct {
	host *host

	rules      robots.Rules
	rulesUntil time.Time

	answered bool
	silences int
	// closed is the outcome of every task until closedUntil.
	closed      *outcome
	closedUntil time.Time
}

func (s *server) needsRules(now time.Time) bool {
	return !now.Before(s.rulesUntil) && !now.Before(s.closedUntil)
}

func (s *server) isClosedTo(t *task, now time.Time) bool {
	return now.Before(s.closedUntil) && (t.obeys() || s.closed.cause != crawl.CauseRobots)
}

// note keeps track of whether the server still answers.
func (s *server) note(o *outcome, now time.Time) {
	if !o.silent {
		s.answered, s.silences = s.answered || o.isReply(), 0
	} else if s.silences++; s.silences >= maxSilences {
		s.close(crawl.CauseUnreachable, "the server stopped answering: "+o.detail, now)
	}
}

// learn takes in the last outcome of asking for robots.txt.
func (s *server) learn(t *task, o *outcome, now time.Time) {
	failed := !o.isReply() || o.status >= http.StatusInternalServerError || hasHalfTheRules(o)
	switch {
	case o.cause == crawl.CausePrivate && t.redirects > 0:
		// The server is there, and its file is not to be had.
		s.rulesUntil = now.Add(rulesLast)
	case !failed:
		s.rules, s.rulesUntil = o.rules, now.Add(rulesLast)
		s.host.crawlDelay = max(s.host.http.rules.Delay, s.host.https.rules.Delay)
	case !s.rulesUntil.IsZero():
		// RFC 9309 lets the old rules stand while the file is unreachable.
		s.rulesUntil = now.Add(closedFor)
	case !o.isReply():
		s.close(o.cause, o.detail, now)
	case hasHalfTheRules(o):
		s.close(crawl.CauseUnreachable, "robots.txt: "+o.detail, now)
	default:
		s.close(crawl.CauseRobots, fmt.Sprintf("robots.txt answers with status %d", o.status), now)
	}
}

// hasHalfTheRules reports whether a robots.txt broke off within the part that counts.
func hasHalfTheRules(o *outcome) bool {
	return o.truncated != "" && o.status < http.StatusMultipleChoices && o.bytes <= robots.MaxSize
}

func (s *server) close(cause crawl.Cause, detail string, now time.Time) {
	s.closed = &outcome{cause: cause, detail: detail, wholeServer: true}
	s.closedUntil = now.Add(closedFor)
}
