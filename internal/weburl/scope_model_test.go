package weburl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/weburl"
)

// place is an address as lists of words, in which boundaries cannot go wrong.
type place struct {
	labels   []string // From the top-level domain down.
	port     string
	segments []string
	query    string
}

// The words are few, and the start or end of each other.
func drawPlace(t *rapid.T) place {
	word := rapid.SampledFrom([]string{"a", "a", "ab", "ba", "a-b"})
	return place{
		labels:   append([]string{"cz"}, rapid.SliceOfN(word, 1, 3).Draw(t, "labels")...),
		port:     rapid.SampledFrom([]string{"", "", ":8", ":81"}).Draw(t, "port"),
		segments: rapid.SliceOfN(word, 0, 3).Draw(t, "segments"),
		query:    rapid.SampledFrom([]string{"", "", "?a", "?a/b"}).Draw(t, "query"),
	}
}

func (p place) spell(t *rapid.T) string {
	pick := func(ways ...string) string { return rapid.SampledFrom(ways).Draw(t, "spelling") }
	labels := slices.Clone(p.labels)
	slices.Reverse(labels)
	host := strings.Join(labels, ".")
	address := pick("http://", "HTTPS://") + pick("", "a.cz@") + pick("", "www.", "WWW1.") +
		pick(host, strings.ToUpper(host)) + pick("", ".") + p.port
	for _, s := range p.segments {
		escaped := fmt.Sprintf("%%%x%s", s[0], s[1:])
		address += pick("/", "//", "/./", "/x/../", "/x/%2E%2e/") + pick(s, strings.ToUpper(s), escaped)
	}
	return address + pick("", "/") + p.query + pick("", "#a")
}

func (p place) covers(kind weburl.ScopeKind, q place) bool {
	startsWith := func(s, start []string) bool {
		return len(s) >= len(start) && slices.Equal(s[:len(start)], start)
	}
	sameHost := slices.Equal(p.labels, q.labels) && p.port == q.port
	return map[weburl.ScopeKind]bool{
		weburl.Page:   sameHost && slices.Equal(p.segments, q.segments) && p.query == q.query,
		weburl.Prefix: sameHost && startsWith(q.segments, p.segments),
		weburl.Host:   sameHost,
		weburl.Domain: startsWith(q.labels, p.labels) && (p.port == "" || p.port == q.port),
	}[kind]
}

func TestScopesAgreeWithANaiveModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p, other := drawPlace(t), drawPlace(t)
		// Two random places seldom share a host, so mixtures of them are tried too.
		for _, q := range []place{
			p, other,
			{p.labels, p.port, other.segments, other.query},
			{other.labels, p.port, p.segments, p.query},
			{p.labels, other.port, p.segments, p.query},
		} {
			address, u := p.spell(t), weburl.MustParse(q.spell(t))
			for _, kind := range weburl.ScopeKinds() {
				require.Equal(t, p.covers(kind, q), scope(t, kind, address).Covers(u),
					"%s %s: %s", kind, address, u)
			}
		}
	})
}
