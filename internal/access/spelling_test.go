package access_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The model counts in whole years. Its captures are made on New Year's Day.
const thisYear, never = 2026, 2100

type modelContract struct {
	covers            area
	excludes          []area
	lastYear, embargo int
	keepOpen          bool
}

type modelTakedown struct {
	area
	firstYear, lastYear int
	lifted              bool
}

type model struct {
	contracts []modelContract
	takedowns []modelTakedown
}

func (m model) level(p place, year int) access.Level {
	for _, t := range m.takedowns {
		if !t.lifted && t.closes(p) && t.firstYear <= year && year <= t.lastYear {
			return access.Blocked
		}
	}
	for _, c := range m.contracts {
		excluded := slices.ContainsFunc(c.excludes, func(a area) bool { return a.closes(p) })
		valid := thisYear <= c.lastYear || c.keepOpen && year <= c.lastYear
		if c.covers.holds(p) && !excluded && valid && year+c.embargo <= thisYear {
			return access.Public
		}
	}
	return access.ReadingRoom
}

func drawContract(t *rapid.T, centre place) modelContract {
	c := modelContract{
		covers:   areaAround(t, centre.drawNear(t)),
		lastYear: rapid.SampledFrom([]int{never, never, 2024}).Draw(t, "last year"),
		embargo:  rapid.SampledFrom([]int{0, 0, 3}).Draw(t, "embargo"),
		keepOpen: rapid.Bool().Draw(t, "keep open"),
	}
	for range 2 {
		if a := areaAround(t, c.covers.drawNear(t)); c.covers.holds(a.place) && len(a.segments) > 0 {
			c.excludes = append(c.excludes, a)
		}
	}
	return c
}

func (c modelContract) terms(t *rapid.T) contracts.Terms {
	terms := apptest.Terms("")
	terms.SignedOn, terms.EndsOn = "2024-06-01", fmt.Sprint(c.lastYear, "-12-31")
	terms.Embargo, terms.KeepOpen = fmt.Sprint(12*c.embargo), c.keepOpen
	for i, a := range append([]area{c.covers}, c.excludes...) {
		scope := contracts.TypedScope{URL: a.typed(t), Kind: a.kind, Excluded: i > 0}
		terms.Scopes = append(terms.Scopes, scope)
	}
	return terms
}

// typed is a spelling that a form takes.
func (a area) typed(t *rapid.T) string { return weburl.MustParse(a.spell(t)).String() }

func drawTakedown(t *rapid.T, centre place) modelTakedown {
	return modelTakedown{
		area:      areaAround(t, centre.drawNear(t)),
		firstYear: rapid.SampledFrom([]int{1990, 2024}).Draw(t, "first year"),
		lastYear:  rapid.SampledFrom([]int{never, 2024}).Draw(t, "last year"),
		lifted:    rapid.SampledFrom([]bool{false, false, true}).Draw(t, "lifted"),
	}
}

// drawRules makes the same rules in the model and in the database.
func (f fixture) drawRules(t *rapid.T, centre place) (m model) {
	_, err := f.Config.Pool.Exec(t.Context(), `
		DELETE FROM takedowns; DELETE FROM contract_scopes; DELETE FROM contracts`)
	require.NoError(t, err)
	for range rapid.IntRange(1, 3).Draw(t, "contracts") {
		c := drawContract(t, centre)
		_, err := f.Contracts.Add(t.Context(), f.Admin, c.terms(t))
		require.NoError(t, err)
		m.contracts = append(m.contracts, c)
	}
	for range rapid.IntRange(0, 2).Draw(t, "takedowns") {
		d := drawTakedown(t, centre)
		id, err := f.Access.TakeDown(t.Context(), f.Admin, justified(access.Order{
			URL: d.typed(t), Scope: d.kind,
			From: fmt.Sprint(d.firstYear, "-01-01"), Until: fmt.Sprint(d.lastYear, "-12-31"),
		}))
		require.NoError(t, err)
		if m.takedowns = append(m.takedowns, d); d.lifted {
			require.NoError(t, f.Access.Lift(t.Context(), f.Admin, id, because()))
		}
	}
	return m
}

func TestNoSpellingOfAnAddressOpensWhatIsClosed(t *testing.T) {
	f := setup(t)
	met := map[access.Reason]bool{}
	rapid.Check(t, func(t *rapid.T) {
		centre := drawPlace(t)
		m := f.drawRules(t, centre)
		places, urls := make([]place, 12), make([]weburl.URL, 12)
		for i := range places {
			places[i] = centre.drawNear(t)
			urls[i] = weburl.MustParse(places[i].spell(t))
		}
		together, err := f.Access.RulesOfAll(t.Context(), urls)
		require.NoError(t, err)
		for i, u := range urls {
			year := rapid.IntRange(2023, thisYear).Draw(t, "year")
			at := time.Date(year, time.January, 1, 0, 0, 0, 0, f.Zone())
			alone, err := f.Access.Decide(t.Context(), access.Capture{URL: u, At: at})
			require.NoError(t, err)
			require.Equal(t, m.level(places[i], year), alone.Level, "%s in %d: %+v", u, year, m)
			require.Equal(t, alone, together[i].Decide(at), u)
			met[alone.Reason] = true
		}
	})
	for _, reason := range []access.Reason{
		access.UnderContract, access.KeptOpen, access.NoContract, access.Excluded,
		access.Embargoed, access.Expired, access.TakenDown,
	} {
		require.Contains(t, met, reason, "the cases are too narrow")
	}
}
