package native

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

// policy is the rules and keywords of a job. Workers read it too.
type policy struct {
	include, exclude crawl.Rules
	keywords         []string
}

func newPolicy(settings crawl.Settings) (*policy, error) {
	include, includeErr := crawl.ParseRules(settings.Include)
	exclude, excludeErr := crawl.ParseRules(settings.Excluded())
	p := &policy{include: include, exclude: exclude}
	for _, keyword := range settings.Keywords {
		if keyword = fold(keyword); keyword != "" {
			p.keywords = append(p.keywords, keyword)
		}
	}
	return p, cmp.Or(includeErr, excludeErr)
}

func (p *policy) excludes(u weburl.URL) bool { return p.exclude.Match(u) != "" }

func (s *seed) covers(u weburl.URL) bool {
	return s.Scope.Covers(u) || s.policy.include.Match(u) != ""
}

func (p *policy) hasKeyword(link links.Link) bool {
	if len(p.keywords) == 0 || link.Kind != links.Anchor {
		return false
	}
	target := link.URL.RequestURI()
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	text := fold(link.URL.Hostname()+target) + "\n" + fold(link.Text)
	return slices.ContainsFunc(p.keywords, func(k string) bool { return strings.Contains(text, k) })
}

// fold drops case and diacritics, and parts words by one space, so that
// "Velká voda" is found in /velka-voda.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(text))), " ")
}
