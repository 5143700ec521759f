package native

import (
	"net/http"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
)

func (s *seed) count(t *task, o *outcome) {
	if t.is(probe) {
		return
	}
	if o.isReply() {
		s.Result.Count(o.status, o.bytes)
	}
	switch {
	case t.is(guessed) && (!o.isReply() || o.status >= http.StatusBadRequest):
	case !o.isReply():
		s.fail(t, o.cause, 0)
	case o.status >= http.StatusBadRequest, !o.location.IsZero() && t.redirects >= maxRedirects:
		s.fail(t, crawl.CauseStatus, o.status)
	case o.truncated != "":
		s.fail(t, crawl.CauseTruncated, o.status)
	}
}

func (s *seed) fail(t *task, cause crawl.Cause, status int) {
	s.Result.Fail(crawl.Failure{URL: s.mask(t.url.String()), Cause: cause, Status: status})
}

// escape counts one address of a trap.
func (s *seed) escape(trap crawl.Trap) {
	trap.Pattern = s.mask(trap.Pattern)
	i := slices.IndexFunc(s.Result.Traps, func(known crawl.Trap) bool {
		return known.Kind == trap.Kind && known.Pattern == trap.Pattern
	})
	if i >= 0 {
		s.Result.Traps[i].Skipped++
	} else if len(s.Result.Traps) < crawl.MaxTraps {
		trap.Example, trap.Skipped = s.mask(trap.Example), 1
		s.Result.Traps = append(s.Result.Traps, trap)
	}
}
