package findings

import (
	"cmp"
	"hash/crc32"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Tally makes Facts of one seed's log. The lines of its patches may follow its own.
type Tally struct {
	result crawl.Result
	facts  Facts
	// failed holds the last word on each address that has not come yet.
	failed map[string]failure
	// cut holds those that have not come whole.
	cut      map[string]bool
	families map[string]*family
	sizes    map[int64]*Share
	pages    int64
	patched  bool
}

type failure struct {
	crawl.Line
	order int
}

// maxKept bounds each of a tally's maps.
const maxKept = 20_000

// NewTally starts one for a finished result.
func NewTally(r crawl.Result) *Tally {
	return &Tally{
		result: r, facts: Facts{Types: map[Class]int64{}}, failed: map[string]failure{},
		cut: map[string]bool{}, families: map[string]*family{}, sizes: map[int64]*Share{},
	}
}

// StartPatches says that the result's own lines have ended.
func (t *Tally) StartPatches() { t.patched = true }

// Add takes one of the seed's lines.
func (t *Tally) Add(l crawl.Line) {
	status, _ := strconv.Atoi(l.Status)
	if !t.patched && !l.At.IsZero() {
		t.span(l.At)
	}
	switch {
	case !isOutcome(l):
	case status == 0 || status >= http.StatusBadRequest || isStandIn(l):
		if _, known := t.failed[l.URL]; !known && len(t.failed) < maxKept && t.counts(l) {
			t.failed[l.URL] = failure{l, len(t.failed)}
		}
	default:
		if t.patched && len(t.facts.Patched) < crawl.MaxFailures && t.failed[l.URL].URL != "" {
			t.facts.Patched = append(t.facts.Patched, l.URL)
		}
		delete(t.failed, l.URL)
		t.addReply(l, status)
	}
}

// isOutcome is false for a request for robots.txt, for an address that was refused, and for
// an attempt that is "to be retried" or "to be shown again", since another line follows that.
func isOutcome(l crawl.Line) bool {
	return l.Why != "robots" && l.Status != crawl.Refused && !strings.Contains(l.Note, "to be ")
}

func (t *Tally) span(at time.Time) {
	if t.facts.First.IsZero() || at.Before(t.facts.First) {
		t.facts.First = at
	}
	if at.After(t.facts.Last) {
		t.facts.Last = at
	}
}

// counts leaves out guesses, which older logs do not mark, icons, and other sites' files that
// our own guard has refused.
func (t *Tally) counts(l crawl.Line) bool {
	u, err := weburl.Parse(l.URL)
	listed := t.patched || isStandIn(l) || t.result.Failed > crawl.MaxFailures ||
		slices.ContainsFunc(t.result.Failures, func(f crawl.Failure) bool { return f.URL == l.URL })
	return err == nil && listed && !strings.Contains(l.Note, crawl.GuessNote) &&
		!icon.MatchString(u.Path()) &&
		(l.Status != string(crawl.CausePrivate) || u.SharesHost(t.result.Seed))
}

func (t *Tally) addReply(l crawl.Line, status int) {
	if delete(t.cut, l.URL); strings.HasPrefix(l.Note, "reply cut off") && len(t.cut) < maxKept {
		t.cut[l.URL] = true
		t.facts.TooLong = t.facts.TooLong || isTooLong(l.Note)
	}
	if status >= http.StatusMultipleChoices {
		return
	}
	class := classOf(l.MediaType)
	t.facts.Documents, t.facts.Bytes = t.facts.Documents+1, t.facts.Bytes+l.Bytes
	if t.facts.Types[class]++; class == Pages && l.Why == "link" && !t.patched {
		t.addPage(l)
	}
}

// isTooLong knows the built-in crawler's words, and Heritrix's.
func isTooLong(note string) bool {
	return strings.Contains(note, "too long") || strings.Contains(note, "lenTrunc")
}

// MaxPages is how many pages Facts name.
const MaxPages = 9

func (t *Tally) addPage(l crawl.Line) {
	t.pages++
	t.addToFamily(l)
	if t.sizes[l.Bytes] == nil && len(t.sizes) < maxKept {
		t.sizes[l.Bytes] = new(Share)
	}
	if alike := t.sizes[l.Bytes]; alike != nil {
		alike.add(l.URL)
	}
	// The lowest hashes are a fair sample, and much the same one in each run.
	t.facts.Pages = append(t.facts.Pages, Visit{l.URL, l.At})
	slices.SortFunc(t.facts.Pages, func(a, b Visit) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.URL)), crc32.ChecksumIEEE([]byte(b.URL)))
	})
	t.facts.Pages = t.facts.Pages[:min(len(t.facts.Pages), MaxPages)]
}

func (t *Tally) failures() []failure {
	return slices.SortedFunc(maps.Values(t.failed), func(a, b failure) int {
		return cmp.Or(a.order-b.order, strings.Compare(a.URL, b.URL))
	})
}

// Facts gives all but what the pages themselves say.
func (t *Tally) Facts() Facts {
	f := t.facts
	f.Missing = map[Class]Share{}
	for _, failed := range t.failures() {
		u, _ := weburl.Parse(failed.URL)
		own, class := u.Site() == t.result.Seed.Site(), classByName(u)
		forbidden := failed.Status == string(crawl.CauseRobots)
		if own && !forbidden {
			f.Errors.add(failed.URL)
		}
		// Other sites' counters and buttons forbid robots all the time, and nobody misses them.
		if failed.Why == "embed" && class != Other &&
			(own || !forbidden || class != Scripts && path.Ext(u.Path()) != "") {
			missing := f.Missing[class]
			missing.add(failed.URL)
			f.Missing[class] = missing
		}
	}
	for _, address := range slices.Sorted(maps.Keys(t.cut)) {
		f.Truncated.add(address)
	}
	for _, size := range slices.Sorted(maps.Keys(t.sizes)) {
		if alike := *t.sizes[size]; alike.Count > max(f.Alike.Count, 2) {
			f.Alike = alike
		}
	}
	f.Trap, f.TrapRule = t.trap()
	return f
}

// Wanted lists what a patch could still fetch: first what pages embed.
func (t *Tally) Wanted() (list []crawl.Wanted) {
	for _, wantsLinks := range []bool{false, true} {
		for _, failed := range t.failures() {
			u, _ := weburl.Parse(failed.URL)
			via, _ := weburl.Parse(failed.Via)
			isLink := failed.Why != "embed"
			if isLink == wantsLinks && failed.Why != "seed" &&
				failed.Status != string(crawl.CauseRobots) {
				list = append(list, crawl.Wanted{URL: u, Via: via, Link: isLink})
			}
		}
	}
	return list
}
