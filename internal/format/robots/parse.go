// Package robots reads robots.txt files as RFC 9309 defines them.
package robots

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// MaxSize is how many bytes of a file are read.
	MaxSize = 500 << 10
	// MaxRedirects is how many redirects are followed on the way to a file.
	MaxRedirects = 5
	// MaxDelay is the longest Crawl-delay that is granted.
	MaxDelay = 30 * time.Second

	maxSitemaps = 100
)

// Rules are what one file asks of one crawler. The zero Rules allow everything.
type Rules struct {
	// Delay is the Crawl-delay, at most MaxDelay.
	Delay time.Duration
	// Sitemaps are the addresses that the file names, for whichever crawler.
	Sitemaps []string
	rules    []rule // in order of precedence
}

// Parse reads the groups that name one of the crawler's product tokens, or
// else those for "*". It passes over lines that it does not understand.
func Parse(file []byte, tokens ...string) Rules {
	p := parser{tokens: tokens}
	for line := range bytes.FieldsFuncSeq(wholeLines(file), isLineEnd) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		if key, value, ok := strings.Cut(string(line), ":"); ok {
			p.read(strings.ToLower(strings.TrimSpace(key)), strings.Trim(value, " \t"))
		}
	}
	chosen := p.anyone.Rules
	if p.ours.found {
		chosen = p.ours.Rules
	}
	chosen.Sitemaps = p.sitemaps
	slices.SortFunc(chosen.rules, func(a, b rule) int { return cmp.Compare(b.rank(), a.rank()) })
	return chosen
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }

// wholeLines drops a line that MaxSize cuts, since half a path is a wider rule.
func wholeLines(file []byte) []byte {
	if len(file) > MaxSize {
		file = file[:bytes.LastIndexFunc(file[:MaxSize+1], isLineEnd)+1]
	}
	return bytes.TrimPrefix(file, []byte("\ufeff"))
}

// audience merges all the groups that address the same crawlers.
type audience struct {
	Rules
	found   bool
	current bool
}

type parser struct {
	tokens       []string
	ours, anyone audience
	pastAgents   bool
	sitemaps     []string
}

func (p *parser) read(key, value string) {
	switch key {
	case "user-agent":
		p.readAgent(value)
	case "allow", "disallow":
		p.pastAgents = true
		if value != "" {
			p.apply(func(r *Rules) { r.rules = append(r.rules, newRule(value, key == "allow")) })
		}
	case "sitemap":
		if value != "" && len(p.sitemaps) < maxSitemaps {
			p.sitemaps = append(p.sitemaps, value)
		}
	case "crawl-delay":
		// RFC 9309 does not let a line of another kind end the list of agents.
		p.apply(func(r *Rules) { r.Delay = max(r.Delay, parseDelay(value)) })
	}
}

func (p *parser) readAgent(value string) {
	if p.pastAgents {
		p.ours.current, p.anyone.current, p.pastAgents = false, false, false
	}
	name := leadingToken(value)
	named := func(token string) bool { return strings.EqualFold(token, name) }
	switch {
	case name == "*":
		p.anyone.found, p.anyone.current = true, true
	case name != "" && slices.ContainsFunc(p.tokens, named):
		p.ours.found, p.ours.current = true, true
	}
}

func (p *parser) apply(change func(*Rules)) {
	for _, a := range []*audience{&p.ours, &p.anyone} {
		if a.current {
			change(&a.Rules)
		}
	}
}

func parseDelay(value string) time.Duration {
	seconds, err := strconv.ParseFloat(value, 64)
	if err == nil && seconds > 0 {
		return time.Duration(min(seconds, MaxDelay.Seconds()) * float64(time.Second))
	}
	return 0
}

// Token is the product token of a User-Agent header: "bot" for both "bot/1.0"
// and "Mozilla/5.0 (compatible; bot/1.0)".
func Token(userAgent string) string {
	if _, rest, ok := strings.Cut(userAgent, "(compatible;"); ok {
		userAgent = rest
	}
	return leadingToken(strings.TrimSpace(userAgent))
}

func leadingToken(text string) string {
	if end := strings.IndexAny(text, "/;() \t"); end >= 0 {
		return text[:end]
	}
	return text
}
