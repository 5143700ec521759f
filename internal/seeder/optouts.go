package seeder

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (m *move) optOut(ctx context.Context, o object, scopes []weburl.Scope) error {
	scopes = slices.DeleteFunc(distinct(scopes), func(s weburl.Scope) bool {
		_, has := m.ledger.find(optOutEntry, s.Key())
		return has
	})
	wide := m.survey.aboveHarvested(scopes)
	taken, err := m.harvests.OptOut(ctx, postgres.Map(scopes, func(s weburl.Scope) string {
		if wide[s.Key()] || s.Kind == weburl.Host || strings.Contains(s.URL.String(), "*") {
			return exactRule(s.URL)
		}
		return s.URL.String()
	}))
	for _, s := range scopes[:taken] {
		m.ledger.add(optOutEntry, s.Key(), 0)
	}
	if err == nil && taken < len(scopes) {
		m.warn(o, optOutsFull, fmt.Sprint(len(scopes)-taken))
	}
	return err
}

// aboveHarvested tells the scopes that hold another address which Seeder harvests.
// Seeder drops exact matches only, and an opt-out must not end those harvests.
func (v survey) aboveHarvested(scopes []weburl.Scope) map[string]bool {
	byKey, wide := postgres.Index(scopes, weburl.Scope.Key), map[string]bool{}
	for _, s := range v.sources {
		for _, seed := range s.seeds {
			if len(scopes) == 0 || !seed.current || !s.archived() {
				continue
			}
			keys := seed.scope.URL.ScopeKeys()
			for _, key := range keys {
				if above, has := byKey[key]; has && above.URL.Key() != keys[0] {
					wide[key] = true
				}
			}
		}
	}
	return wide
}

func exactRule(u weburl.URL) string {
	address := strings.TrimPrefix(u.Host(), "www.") + strings.TrimSuffix(u.RequestURI(), "/")
	return crawl.RegexpMark + `(?i)^https?://(www\.)?` + regexp.QuoteMeta(address) + `/?$`
}
