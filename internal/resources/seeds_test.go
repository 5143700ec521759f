package resources_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/system/livesite"
)

func TestHarvestsTakeASeedFromItsFirstDayToItsLast(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted("old.cz")
	in := resources.SeedsEdit{Version: r.Version, Main: 2, Seeds: []resources.TypedSeed{
		{URL: "old.cz", Until: "14. 6. 2026"},
		{},
		{URL: "first.cz", From: "2026-06-15"},
		{URL: "last.cz", Until: "2026-06-15"},
		{URL: "future.cz", From: "2026-06-16"},
	}}
	require.NoError(t, e.Resources.EditSeeds(t.Context(), e.Admin, r.ID, in))
	assert.Equal(t, "first.cz", e.Reload(r).Seed.URL.Display())
	taken := postgres.Map(e.Results(e.Start(apptest.Definition())), func(r harvests.Result) string {
		return r.Seed.Display()
	})
	assert.ElementsMatch(t, []string{"first.cz", "last.cz"}, taken)
	assert.Equal(t, []string{"old.cz"}, titles(e, t, resources.Filter{Query: "future.cz"}))
	assert.ErrorIs(t, e.Resources.EditSeeds(t.Context(), e.Admin, r.ID, in), fault.ErrConflict)
}

func TestBadSeedsAreRefusedByRowAndChangeNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("taken.cz")
	r := e.Nominated("a.cz")
	for want, seeds := range map[[2]string][]resources.TypedSeed{
		{"seeds[0].url", "main_seed_empty"}:      {{}, {URL: "b.cz"}},
		{"seeds[1].url", "seed_of_other"}:        {{URL: "b.cz"}, {URL: "www.taken.cz"}},
		{"seeds[2].url", "known_address"}:        {{URL: "b.cz"}, {URL: "c.cz"}, {URL: "https://c.cz"}},
		{"seeds[0].ends_on", "end_before_start"}: {{URL: "b.cz", From: "1.2.2026", Until: "1.1.2026"}},
		{"", "main_seed_empty"}:                  nil,
	} {
		in := resources.SeedsEdit{Seeds: seeds, Version: r.Version}
		err := e.Resources.EditSeeds(t.Context(), e.Admin, r.ID, in)
		assert.Equal(t, map[string]string{want[0]: want[1]}, apptest.Problems(t, err))
	}
	assert.Equal(t, r, e.Reload(r))
}

// movable is a site whose answer the test sets.
type movable struct {
	address  string
	answer   atomic.Value
	requests atomic.Int32
}

func newMovable(t *testing.T) *movable {
	m := &movable{}
	m.answers(http.StatusOK, "")
	m.address = apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.requests.Add(1)
		m.answer.Load().(http.HandlerFunc)(w, r)
	}))
	return m
}

func (m *movable) answers(status int, location string) {
	m.answer.Store(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", location)
		w.WriteHeader(status)
	}))
}

// pass moves the clock by days, and runs the check twice on each.
func pass(e *apptest.Env, t *testing.T, days int) {
	t.Helper()
	for range 2 * days {
		e.Clock.Advance(12 * time.Hour)
		require.NoError(t, e.Resources.CheckDue(t.Context()))
	}
}

var toAnswer = resources.Filter{Task: resources.ToAnswer}

func TestASiteIsMarkedGoneOnlyAfterSeveralTriesAndAskedAboutOnce(t *testing.T) {
	t.Parallel()
	e, site, unwanted := apptest.New(t), newMovable(t), newMovable(t)
	r := e.Accepted(site.address)
	e.Nominated(unwanted.address)
	state := func() livesite.State { return e.Reload(r).Seed.Live.State }
	pass(e, t, 14)
	assert.Equal(t, livesite.Up, state())
	assert.EqualValues(t, 1, site.requests.Load())

	site.answers(http.StatusGone, "")
	pass(e, t, 2)
	assert.Equal(t, livesite.Up, state())
	assert.Empty(t, titles(e, t, toAnswer))
	pass(e, t, 1)
	assert.Equal(t, livesite.Gone, state())
	assert.Len(t, titles(e, t, toAnswer), 1)
	assert.Equal(t, r.Fields(), e.Reload(r).Fields(), "the check edits nothing")

	leave := resources.Reply{Answer: resources.Leave, Seed: r.Seed.ID}
	require.NoError(t, e.Resources.Answer(t.Context(), e.Admin, r.ID, leave))
	pass(e, t, 14)
	assert.Empty(t, titles(e, t, toAnswer))
	site.answers(http.StatusOK, "")
	pass(e, t, 14)
	assert.Equal(t, livesite.Up, state())
	assert.Equal(t, "live.up", e.Entries(r.Object())[0].Action)
	assert.Zero(t, unwanted.requests.Load())
}

func TestACuratorFollowsASiteThatMoved(t *testing.T) {
	t.Parallel()
	e, site, home := apptest.New(t), newMovable(t), newMovable(t)
	site.answers(http.StatusMovedPermanently, home.address+"?utm_source=old")
	r := e.Accepted(site.address)
	pass(e, t, 3)
	live := e.Reload(r).Seed.Live
	require.Equal(t, livesite.Moved, live.State)

	follow := resources.Reply{
		Answer: resources.Follow,
		Seed:   r.Seed.ID,
		Target: live.Last.Target.String(),
	}
	require.NoError(t, e.Resources.Answer(t.Context(), e.Admin, r.ID, follow))
	assert.ErrorIs(t, e.Resources.Answer(t.Context(), e.Admin, r.ID, follow), fault.ErrConflict)
	fields := e.Reload(r).Fields()
	assert.Equal(t, []string{home.address, "2026-06-18", site.address + " host ..2026-06-17"},
		[]string{fields.Get("url"), fields.Get("starts_on"), fields.Get("other_seeds")})
}

func TestAnAddressOutOfReachIsNeverCalledGoneAndChecksCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	e, site := apptest.New(t), newMovable(t)
	r := e.Accepted("example.invalid")
	pass(e, t, 3)
	assert.Equal(t, livesite.OutOfReach, e.Reload(r).Seed.Live.Last.Cause)
	assert.Equal(t, livesite.Unknown, e.Reload(r).Seed.Live.State)

	configure(e, t, func(s *resources.Settings) { s.CheckDays = 0 })
	e.Accepted(site.address)
	pass(e, t, 3)
	assert.Zero(t, site.requests.Load())
}

func TestANominationGetsWhatItLacksFromTheLivePageButAnImportFetchesNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.Chromium = browsertest.Chromium(t) })
	imported := newMovable(t)
	outcomes(e, t, imported.address, imports.Options{Accept: true})
	address := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<html lang=cs><title>Živý</title><meta name=description content=Popis>Ahoj`)
	}))
	bare, titled := e.Nominated(address), e.Nominated(address+"x", "Typed")
	require.NoError(t, e.Resources.SetThumbnail(t.Context(), e.Admin, titled.ID, apptest.Picture(t)))
	own := e.Reload(titled).Thumbnail.PictureID

	e.StartWorkers()
	apptest.Await(t, "no thumbnail came", func() bool {
		return e.Reload(bare).Thumbnail.PictureID != 0 && e.Reload(titled).Language != ""
	})
	bare, titled = e.Reload(bare), e.Reload(titled)
	assert.Equal(
		t, []string{"Živý", "Popis", "cs"}, []string{bare.Title, bare.Description, bare.Language},
	)
	assert.Equal(t, []any{"Typed", own}, []any{titled.Title, titled.Thumbnail.PictureID})
	assert.Zero(t, imported.requests.Load())
}
