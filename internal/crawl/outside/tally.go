package outside

import (
	"cmp"
	"hash/fnv"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The parts that an address can play in a Line.
const (
	WhySeed   = "seed"
	WhyLink   = "link"
	WhyEmbed  = "embed"
	WhyRobots = "robots"
	// WhyGuess is an embed whose failure is none.
	WhyGuess = "guess"
)

// tally turns the lines of one seed into its result.
type tally struct {
	crawl.Result
	scope weburl.Scope
	// taken holds the addresses that are counted. An engine that goes back to its
	// checkpoint fetches some again.
	taken map[uint64]bool
	// left holds those that a limit has left, and which limit.
	left    map[uint64]crawl.Stop
	verdict crawl.Stop
}

func hashOf(address string) uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, address) // A hash takes all.
	return hash.Sum64()
}

func (t *tally) add(l crawl.Line) {
	key := hashOf(l.URL)
	if l.Why == WhyRobots || t.taken[key] || t.Stop != "" {
		return
	}
	status, _ := strconv.Atoi(l.Status)
	t.taken[key] = true
	if delete(t.left, key); status != 0 {
		t.Count(status, l.Bytes)
	}
	cutOff := strings.HasPrefix(l.Note, CutOff)
	switch {
	case l.Why == WhyGuess:
	case status == 0:
		t.Fail(crawl.Failure{URL: l.URL, Cause: crawl.Cause(l.Status)})
	case status >= http.StatusBadRequest:
		t.Fail(crawl.Failure{URL: l.URL, Cause: crawl.CauseStatus, Status: status})
	case cutOff:
		t.Fail(crawl.Failure{URL: l.URL, Cause: crawl.CauseTruncated, Status: status})
	}
	if l.Why == WhySeed {
		t.arrive(l, status, cutOff)
	}
}

// CutOff starts the note on a reply that is not whole.
const CutOff = "reply cut off"

// arrive judges the seed's own line, or that of one of its redirects.
func (t *tally) arrive(l crawl.Line, status int, cutOff bool) {
	if status != 0 && t.CapturedAt.IsZero() {
		t.CapturedAt = l.At
	}
	u, _ := weburl.Parse(l.URL)
	switch {
	case status == 0:
		t.judge(crawl.Cause(l.Status).Stop(), l.Note)
	case status >= http.StatusBadRequest:
		t.judge(crawl.SeedError, "status "+l.Status)
	case status >= http.StatusMultipleChoices:
	case !t.scope.Covers(u) && !(weburl.Scope{Kind: weburl.Host, URL: t.Seed}).Covers(u):
		t.Landing = u
		t.judge(crawl.Moved, "redirects to "+l.URL+": another site")
	case cutOff:
		t.Landing = u
		t.judge(crawl.Truncated, l.Note)
	default:
		t.Landing = u
	}
}

func (t *tally) judge(stop crawl.Stop, detail string) {
	if t.verdict == "" {
		t.verdict, t.Detail = stop, detail
	}
}

func (t *tally) leave(address string, limit crawl.Stop) {
	if key := hashOf(address); t.Stop == "" && !t.taken[key] {
		t.left[key] = limit
	}
}

// end takes the stop that is given, or without one works it out.
func (t *tally) end(stop crawl.Stop, detail string) {
	if t.Stop != "" {
		return
	}
	for _, limit := range t.left {
		if t.Stop == "" || t.Stop == crawl.HopLimit {
			t.Stop = limit
		}
	}
	switch {
	case stop != "":
		t.judge(stop, detail)
	case t.Stop == "" && t.Documents == 0:
		t.judge(crawl.Unreachable, "the engine did not fetch it")
	case t.Stop == "" && t.Landing.IsZero():
		t.judge(crawl.SeedError, "redirects that lead to no page")
	}
	t.Stop, t.taken, t.left = cmp.Or(t.verdict, t.Stop, crawl.Finished), nil, nil
}
