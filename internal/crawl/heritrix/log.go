package heritrix

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
)

// Those of Heritrix's own statuses that are no failure to get a reply.
const (
	statusOutOfScope = -5000
	statusBlocked    = -5001
	statusOverQuota  = -5003
	statusRobots     = -9998
)

var faults = map[int]string{
	-1: "no such host", -6: "no such host", -2: "no connection", -3: "connection lost",
	-4: "no answer in time", -7: "the address cannot be used", -8: "no reply after every try",
	-61: "robots.txt is unreachable", -63: "robots.txt or the host's name is refused",
}

// entry is a line of Heritrix's crawl.log.
type entry struct {
	crawl.Line
	status int
	// path is the hops from the seed.
	path, annotations string
}

// parseEntry reports whether the line is of a web address.
func parseEntry(text string) (e entry, ok bool) {
	f := strings.Fields(text)
	if len(f) < 12 || !strings.HasPrefix(f[3], "http") {
		return e, false
	}
	for i := range f {
		if f[i] == "-" {
			f[i] = ""
		}
	}
	status, err := strconv.Atoi(f[1])
	e = entry{status: status, path: f[4], annotations: strings.Join(f[11:], " ")}
	e.Line = crawl.Line{Status: f[1], URL: f[3], Why: whyOf(f[4]), Via: f[5], Seed: f[10]}
	if e.At, _ = time.Parse(time.RFC3339, f[0]); status > 0 {
		e.MediaType = strings.TrimPrefix(f[6], "no-type")
		e.Bytes, _ = strconv.ParseInt(f[2], 10, 64)
	}
	// The records have the time at which the fetch began.
	if began, err := time.Parse("20060102150405", f[8][:min(len(f[8]), 14)]); err == nil {
		e.At = began
	}
	if strings.Contains(e.annotations, "Trunc") {
		e.Note = outside.CutOff + ": " + e.annotations
	}
	return e, err == nil
}

func whyOf(path string) string {
	switch path = strings.TrimRight(path, "R"); {
	case path == "":
		return outside.WhySeed
	case strings.HasSuffix(path, "P"):
		return outside.WhyRobots
	case strings.HasSuffix(path, "E"):
		return outside.WhyEmbed
	case strings.HasSuffix(path, "X"), strings.HasSuffix(path, "I"):
		return outside.WhyGuess
	}
	return outside.WhyLink
}

// note enters a line of crawl.log in the ledger.
func (r *run) note(text string) {
	e, ok := parseEntry(text)
	i := slices.IndexFunc(r.state.Seeds, func(i int) bool { return r.tags[i] == e.Seed })
	if !ok || i < 0 {
		return
	}
	seed := r.state.Seeds[i]
	switch {
	case e.status == statusOutOfScope:
		return
	case e.status == statusBlocked && r.state.OutOfTime:
		r.ledger.Left(seed, e.URL, r.limitOfBlocked(seed, e))
		return
	case e.status == statusBlocked:
		r.ledger.Left(seed, e.URL, crawl.HopLimit)
		return
	case e.status == statusOverQuota && strings.Contains(e.annotations, "Kb"):
		r.ledger.Left(seed, e.URL, crawl.ByteLimit)
		return
	case e.status == statusOverQuota:
		r.ledger.Left(seed, e.URL, crawl.DocumentLimit)
		return
	case e.status == statusRobots:
		e.Status, e.Note = string(crawl.CauseRobots), crawl.RobotsNote
	case e.status < http.StatusContinue:
		e.Note = cmp.Or(faults[e.status], "Heritrix status "+e.Status)
		r.gate.Explain(&e.Line)
		r.unanswered = r.unanswered || e.status == -2 || e.status == -8
	}
	r.ledger.Tried(seed, e.Line)
}

// limitOfBlocked tells the two reasons apart for which a job that is out of time refuses.
func (r *run) limitOfBlocked(seed int, e entry) crawl.Stop {
	hops := strings.Count(e.path, "L") + strings.Count(e.path, "M")
	if hops > r.job.Settings.For(r.job.Seeds[seed].URL).MaxHops {
		return crawl.HopLimit
	}
	return crawl.TimeLimit
}
