package seeder

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// twin is a source whose every address is another resource's.
type twin struct {
	object
	address string
}

// twinEntry has the ledger note such a source.
const twinEntry = "twin"

type placedSeed struct {
	object
	seed
	key string
}

// place gives the sources their seeds, and keeps those that get one.
func (m *move) place(ctx context.Context, list []*arrival) ([]*arrival, error) {
	var keys []string
	own := postgres.Map(list, func(a *arrival) []placedSeed {
		seeds := m.readSeeds(a.seeds)
		keys = append(keys, postgres.Map(seeds, func(s placedSeed) string { return s.key })...)
		return seeds
	})
	owners, err := m.resources.Owners(ctx, keys)
	if err != nil {
		return nil, err
	}
	var placed []*arrival
	for i, a := range list {
		switch seeds := m.takeSeeds(own[i], owners); {
		case len(seeds) > 0:
			a.Seed, a.OtherSeeds, placed = seeds[0], seeds[1:], append(placed, a)
		case len(own[i]) > 0:
			m.twins = append(m.twins, twin{a.object, own[i][0].key})
		default:
			m.leave(a.object, noSeed)
		}
	}
	return placed, nil
}

// readSeeds puts the main seed first, and the excluded ones last.
func (m *move) readSeeds(list []object) (seeds []placedSeed) {
	for _, o := range list {
		if state := o.line("state"); !slices.Contains([]string{"", "inc", "exc", "old"}, state) {
			m.warn(o, unknownWord, "state", state)
		}
		if s, ok := seedOf(o); ok {
			seeds = append(seeds, placedSeed{o, s, s.scope.URL.Key()})
		} else {
			m.leave(o, badAddress, o.raw("url"))
		}
	}
	rank := func(s placedSeed) int {
		return slices.Index([]bool{
			s.current && s.flag("main_seed"), s.current, !s.excluded, true,
		}, true)
	}
	slices.SortStableFunc(seeds, func(a, b placedSeed) int { return cmp.Compare(rank(a), rank(b)) })
	return seeds
}

// takeSeeds marks the addresses that it takes in owners.
func (m *move) takeSeeds(list []placedSeed, owners map[string]int64) (seeds []resources.Seed) {
	const justTaken = -1
	for i, s := range list {
		// A source needs one seed, even if it is ended.
		first := i == 0
		switch {
		case owners[s.key] != 0, !s.current && !first && m.survey.harvested[s.scope.Key()]:
			m.known(s.object, 0)
		case s.excluded && !first:
			m.came(s.object, 0)
		case len(seeds) == resources.MaxSeeds:
			m.leave(s.object, tooManySeeds, s.raw("url"))
		default:
			m.came(s.object, 0)
			seeds, owners[s.key] = append(seeds, m.seedOf(s)), justTaken
		}
	}
	return seeds
}

func (m *move) seedOf(s placedSeed) resources.Seed {
	taken := resources.Seed{Scope: s.scope, From: s.day("from_time"), Until: s.day("to_time")}
	if s.scope.URL.HasQuery() {
		taken.Kind = weburl.Prefix // A crawl goes on from it.
	}
	if !s.current && (s.line("state") != "inc" || taken.Until == nil) {
		taken.Until = earlier(taken.Until, m.lastChange(s.object))
	}
	if taken.From != nil {
		taken.From = earlier(taken.From, taken.Until)
	}
	return taken
}

// joinTwins makes each stand for the resource that has its address, once that is stored.
func (m *move) joinTwins(ctx context.Context) error {
	keys := postgres.Map(m.twins, func(t twin) string { return t.address })
	owners, err := m.resources.Owners(ctx, keys)
	for _, t := range m.twins {
		m.known(t.object, owners[t.address])
		m.ledger.add(twinEntry, t.key(), 0)
		m.warn(t.object, addressShared, t.line("name"))
		if m.survey.source(t.pk).public() {
			m.notePage(t.object, oldPage{Kind: SourcePage, ID: owners[t.address]})
		}
	}
	m.twins = nil
	return err
}
