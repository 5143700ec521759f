package seeder

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The ledger has each address of a blacklist, so that a later dump can add to one.
const (
	takedownEntry = "takedown"
	optOutEntry   = "opt-out"
)

// moveBlacklists heeds inactive ones too, as Seeder does. One of an unknown type blocks.
func (m *move) moveBlacklists(ctx context.Context) error {
	return m.each(ctx, blacklistModel, func(o object) error {
		if !m.again(o) {
			m.came(o, 0)
		}
		return m.words(ctx, o, func(words []string) error {
			var scopes []weburl.Scope
			for _, word := range words {
				scope, ok := blockedBy(word)
				if !ok {
					m.warn(o, badAddress, word)
					continue
				}
				if scopes = append(scopes, scope); partialName.MatchString(word) {
					m.warn(o, widened, word, scope.String())
				}
			}
			if strings.TrimSuffix(o.line("blacklist_type"), ".0") == "0" {
				return m.optOut(ctx, o, scopes)
			}
			return m.takeDown(ctx, o, scopes)
		})
	})
}

// partialName matches a pattern such as a.cz/bl*, which no scope can say.
var partialName = regexp.MustCompile(`[^/:]/[^*]*[^/*]\*`)

var anySubdomain = regexp.MustCompile(`^(?i)(https?:/+)?\*?\.`)

// blockedBy reads an entry as widely as Wayback may: a bare site has its
// subdomains, and a pattern stands for the folder before its first star.
func blockedBy(word string) (weburl.Scope, bool) {
	word = anySubdomain.ReplaceAllString(weburl.Tidy(strings.TrimRight(word, ",;")), "")
	word, _, starred := strings.Cut(word, "*")
	scope, ok := fault.Invalid{}.Closest("", word, "")
	if ok && starred {
		folder, err := scope.URL.Resolve(".")
		scope, ok = fault.Invalid{}.Closest("", folder.String(), "")
		ok = ok && err == nil
	}
	if ok && scope.Kind == weburl.Host {
		if domain, err := weburl.NewScope(weburl.Domain, scope.URL); err == nil {
			return domain, true
		}
	}
	return scope, ok
}

func (m *move) takeDown(ctx context.Context, o object, scopes []weburl.Scope) error {
	scopes = slices.DeleteFunc(scopes, func(s weburl.Scope) bool {
		return !m.ledger.add(takedownEntry, s.Key(), 0)
	})
	like := access.Takedown{
		Reason:  m.say("blacklist", clip(cmp.Or(o.line("title"), o.key()), maxTitle)),
		AskedBy: "Seeder", DecidedBy: "Seeder",
	}
	return m.desk.c.Access.MoveIn(ctx, m.tx, m.by.Actor(), like, scopes)
}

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
