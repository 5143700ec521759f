package whole_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/weburl"
)

// A site is a few sources and contracts that crowd one host and its subdomain.
type (
	site struct {
		sources   []siteSource
		contracts []siteContract
		blocked   []string
	}
	siteSource struct {
		state string
		// A deleted source is either inactive, or missing from the dump.
		inactive, missing bool
		seeds             []siteSeed
	}
	siteSeed     struct{ place, spelling, state, until string }
	siteContract struct {
		state, until string
		sources      []int
	}
)

var places = []string{"H/", "H/a/", "H/a/b/", "H/a/b/c/", "H/ab/", "sub.H/", "sub.H/a/"}

func drawSite(t *rapid.T) (s site) {
	pick := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "") }
	for range rapid.IntRange(1, 4).Draw(t, "sources") {
		fate := pick("", "", "", "", "", "inactive", "missing")
		source := siteSource{
			state:    pick("success", "success", "success", "forced", "terminated", "duplicity"),
			inactive: fate == "inactive", missing: fate == "missing",
		}
		for range rapid.IntRange(1, 3).Draw(t, "seeds") {
			source.seeds = append(source.seeds, siteSeed{
				pick(places...), pick("http://", "https://www.", "HTTP://"),
				pick("inc", "inc", "inc", "exc", "old"), pick("", "", "", "2020-01-01", "2040-01-01"),
			})
		}
		s.sources = append(s.sources, source)
	}
	for range rapid.IntRange(1, 3).Draw(t, "contracts") {
		s.contracts = append(s.contracts, siteContract{
			pick("VALID", "VALID", "VALID", "EXPIRED", "DECLINED", "NEGOTIATION"),
			pick("", "", "2026-06-14", "2026-06-15"),
			rapid.SliceOfN(rapid.IntRange(0, len(s.sources)-1), 1, 3).Draw(t, "covered"),
		})
	}
	if pick("", "", "", "blocks") != "" {
		s.blocked = []string{pick(places...)}
	}
	return s
}

func (s siteSource) public() bool { return s.state == "success" && !s.inactive && !s.missing }

// shown is Seeder at its strictest: the narrowest seeds over a place decide,
// and one of them must be on the allow list.
func (s site) shown(place string) (shown bool) {
	narrowest := 0
	for _, source := range s.sources {
		for _, seed := range source.seeds {
			if !strings.HasPrefix(place, seed.place) || len(seed.place) < narrowest {
				continue
			}
			allowed := source.public() && seed.state == "inc" && seed.until == ""
			shown, narrowest = allowed || shown && len(seed.place) == narrowest, len(seed.place)
		}
	}
	return shown && !slices.ContainsFunc(s.blocked, func(b string) bool {
		return strings.HasPrefix(place, b)
	})
}

func (s site) contracted(source int) bool {
	return slices.ContainsFunc(s.contracts, func(c siteContract) bool {
		return c.state == "VALID" && c.until != "2026-06-14" && slices.Contains(c.sources, source)
	})
}

func address(place string, n int) string {
	return strings.Replace(place, "H", fmt.Sprintf("site%d.example", n), 1)
}

func sourceKey(n, i int) int { return 10*n + i + 1 }

func (s site) addTo(d *dump, n int) {
	for i, source := range s.sources {
		pk := sourceKey(n, i)
		if !source.missing {
			d.add("source.source", pk, fields{
				"name": fmt.Sprint(pk), "state": source.state, "active": !source.inactive, "publisher": 1,
			})
		}
		for j, seed := range source.seeds {
			d.add("source.seed", 10*pk+j, fields{
				"source": pk, "url": seed.spelling + address(seed.place, n), "state": seed.state,
				"to_time": postgres.Nullable(seed.until),
			})
		}
	}
	for i, c := range s.contracts {
		d.add("contracts.contract", sourceKey(n, i), fields{
			"publisher": 1, "state": c.state, "valid_to": postgres.Nullable(c.until),
			"sources": postgres.Map(c.sources, func(i int) int { return sourceKey(n, i) }),
		})
	}
	for _, place := range s.blocked {
		d.add("blacklists.blacklist", n+1, fields{"blacklist_type": 1, "url_list": address(place, n)})
	}
}

// The sites of many seeds share one import, which is far quicker than one each.
func TestNothingIsMorePublicThanInSeederAndEveryDisagreementIsListed(t *testing.T) {
	t.Parallel()
	l, sites, d := newLibrary(t), make([]site, 400), dump{}
	d.add("publishers.publisher", 1, fields{"name": "Publisher"})
	for n := range sites {
		sites[n] = rapid.Custom(drawSite).Example(n)
		sites[n].addTo(&d, n)
	}
	report := l.moveIn(d.String(), seeder.Options{Accept: true})
	listed := postgres.Index(report.Disagreements, func(d seeder.Disagreement) int64 {
		return d.Source
	})
	published, open := l.column("SELECT title FROM records WHERE state = 'published'"), 0
	for n, s := range sites {
		urls, err := postgres.TryMap(places, func(place string) (weburl.URL, error) {
			return weburl.ParseTyped(address(place, n) + "page")
		})
		require.NoError(t, err)
		rules, err := l.Access.RulesOfAll(t.Context(), urls)
		require.NoError(t, err)
		levels := map[string]access.Level{}
		for i, place := range places {
			if levels[place] = rules[i].Decide(l.Clock.Now()).Level; levels[place] == access.Public {
				require.True(t, s.shown(place), "%s of %+v", place, s)
				open++
			}
		}
		for i, source := range s.sources {
			pk := sourceKey(n, i)
			require.True(t, source.public() || !slices.Contains(published, fmt.Sprint(pk)), "%+v", s)
			lost := slices.ContainsFunc(source.seeds, func(seed siteSeed) bool {
				return source.public() && seed.state == "inc" && seed.until == "" &&
					levels[seed.place] == access.ReadingRoom
			})
			if lost || source.public() != s.contracted(i) {
				require.Contains(t, listed, int64(pk), "source %d of %+v", i, s)
			}
			require.NotEqual(t, seeder.OpenHere, listed[int64(pk)].Kind, "%+v", s)
		}
	}
	assert.Greater(t, open, len(sites)/4, "closing everything is no way to pass")
}
