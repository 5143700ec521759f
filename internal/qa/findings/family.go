package findings

import (
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

// family is the pages whose addresses differ only in numbers and in the values of parameters.
type family struct {
	Share
	least, most int64
}

var (
	digits = regexp.MustCompile(`\d+`)
	values = regexp.MustCompile(`=[^&]*`)
)

// ruleOf gives the rule that excludes an address's family.
func ruleOf(u weburl.URL) string {
	if trap, is := traps.Obvious(u); is {
		return trap.Pattern
	}
	path, query, hasQuery := strings.Cut(u.RequestURI(), "?")
	rule := regexp.QuoteMeta(u.Origin()) +
		digits.ReplaceAllLiteralString(regexp.QuoteMeta(path), `\d+`)
	if hasQuery {
		rule += `\?` + values.ReplaceAllLiteralString(regexp.QuoteMeta(query), `=[^&]*`)
	}
	return crawl.RegexpMark + "^" + rule + "$"
}

func (t *Tally) addToFamily(l crawl.Line) {
	u, err := weburl.Parse(l.URL)
	if err != nil || !isLimit(t.result.Stop) {
		return
	}
	rule := ruleOf(u)
	if t.families[rule] == nil && len(t.families) < maxKept {
		t.families[rule] = &family{least: l.Bytes}
	}
	if f := t.families[rule]; f != nil {
		f.add(l.URL)
		f.least, f.most = min(f.least, l.Bytes), max(f.most, l.Bytes)
	}
}

// leastFamily is the fewest pages that can be told to be a trap.
const leastFamily = 10

// trap is one that the crawler has escaped, or else a family that took half of all the pages
// with next to no difference in size. Real articles differ.
func (t *Tally) trap() (worst Share, rule string) {
	var skipped int64
	for _, trap := range t.result.Traps {
		// A session's addresses are folded into one, and cost nothing.
		if trap.Kind != "session" && (rule == "" || trap.Skipped > skipped) {
			worst, rule, skipped = Share{Examples: []string{trap.Example}}, trap.Pattern, trap.Skipped
		}
	}
	for pattern, f := range t.families {
		if rule == "" && f.Count >= leastFamily && 2*f.Count > t.pages &&
			10*(f.most-f.least) <= f.most {
			worst, rule = f.Share, pattern
		}
	}
	return worst, rule
}

func isLimit(s crawl.Stop) bool { return strings.HasSuffix(string(s), "-limit") }
