package seeder

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The ledger has each address of a blacklist, so that a later dump can add to one.
const (
	takedownEntry = "takedown"
	optOutEntry   = "opt-out"
	unreadEntry   = "unread"
)

// moveBlacklists heeds inactive ones too, as Seeder does. One of an unknown type blocks.
func (m *move) moveBlacklists(ctx context.Context) error {
	return m.each(ctx, blacklistModel, func(o object) error {
		if !m.again(o) {
			m.came(o, 0)
		}
		return m.words(ctx, o, func(words []string) error {
			scopes, unread := m.readEntries(o, words)
			if err := m.listUnread(ctx, o, unread); err != nil {
				return err
			}
			if strings.TrimSuffix(o.line("blacklist_type"), ".0") == "0" {
				return m.optOut(ctx, o, scopes)
			}
			return m.takeDown(ctx, o, scopes)
		})
	})
}

func (m *move) readEntries(o object, words []string) (scopes []weburl.Scope, unread []string) {
	for _, word := range words {
		scope, ok := blockedBy(word)
		if !ok || partialHost.MatchString(word) {
			m.warn(o, badAddress, word)
			unread = append(unread, word)
		}
		if !ok {
			continue
		}
		if scopes = append(scopes, scope); partialName.MatchString(word) {
			m.warn(o, widened, word, scope.String())
		}
	}
	return scopes, unread
}

// listUnread gives the officer, once each, the entries that may leave open what they closed.
func (m *move) listUnread(ctx context.Context, o object, words []string) error {
	// The list goes by the keys of sources, which have 32 bits in Seeder.
	const aboveSources = 10_000_000_000
	var found []Disagreement
	for _, word := range words {
		word = clip(word, maxTitle)
		id := aboveSources + int64(len(m.ledger.of(unreadEntry)))
		if m.ledger.add(unreadEntry, o.key()+" "+word, id) {
			found = append(found, Disagreement{
				Source: id, Kind: Unread, Title: m.blacklistName(o), URL: word,
			})
		}
	}
	return m.listDisagreements(ctx, found)
}

func (m *move) blacklistName(o object) string {
	return m.say("blacklist", clip(cmp.Or(o.line("title"), o.key()), maxTitle))
}

// partialName matches a pattern such as a.cz/bl*, which no scope can say.
var partialName = regexp.MustCompile(`[^/:]/[^*]*[^/*]\*`)

var anySubdomain = regexp.MustCompile(`^(?i)(https?:/+)?\*?\.`)

// partialHost matches a pattern such as www.a*.cz, whose part before the star may be no site.
var partialHost = regexp.MustCompile(`^(?i)(https?:/+)?(\*\.)?[^/?*]+\*+[^/*,;]`)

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
	like := access.Takedown{Reason: m.blacklistName(o), AskedBy: "Seeder", DecidedBy: "Seeder"}
	return m.desk.c.Access.MoveIn(ctx, m.tx, m.by.Actor(), like, scopes)
}
