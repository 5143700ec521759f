package resources_test

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestANominationNeedsOnlyAnAddress(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for typed, want := range map[string][3]string{
		"Example.CZ":              {"http://example.cz/", "host", "example.cz"},
		"https://a.cz/blog#top":   {"https://a.cz/blog", "prefix", "a.cz/blog"},
		"<HTTP:// B.cz/?gclid=1>": {"http://b.cz/", "host", "b.cz"},
		"háčky.cz/č":              {"http://xn--hky-ela4t.cz/%C4%8D", "prefix", "háčky.cz/č"},
	} {
		r := e.Nominated(typed)
		assert.Equal(t, want, [3]string{r.Seed.URL.String(), string(r.Seed.Kind), r.Title})
		assert.Equal(t, resources.Nominated, r.Selection)
	}
}

func TestBadNominationsAreRefusedByField(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("https://www.example.cz/")
	for want, in := range map[[2]string]resources.Details{
		{"url", "required"}:            {},
		{"url", "url"}:                 {URL: "not an address"},
		{"url", "url_scheme"}:          {URL: "ftp://example.cz"},
		{"url", "public_suffix"}:       {URL: "co.uk", Scope: weburl.Domain},
		{"url", "too_long"}:            {URL: "a.cz/" + strings.Repeat("x", 2000)},
		{"url", "known_address"}:       {URL: "EXAMPLE.cz"},
		{"title", "too_long"}:          {URL: "a.cz", Title: strings.Repeat("ž", 301)},
		{"issn", "issn_check"}:         {URL: "a.cz", ISSN: "2049-3631"},
		{"issn", "issn"}:               {URL: "a.cz", ISSN: "2049"},
		{"language", "language"}:       {URL: "a.cz", Language: "Elvish"},
		{"curator", "unknown_curator"}: {URL: "a.cz", Curator: "nobody"},
		{"note", "unprintable"}:        {URL: "a.cz", Note: "a\x00b"},
	} {
		_, err := e.Resources.Nominate(t.Context(), e.Admin, in)
		assert.Equal(t, map[string]string{want[0]: want[1]}, apptest.Problems(t, err))
	}
}

func TestTheLongestAddressFitsTheIndexes(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	path := ""
	for len(path) < weburl.MaxTypedLength-40 {
		path += "/" + rand.Text()
	}
	r := e.Accepted("a.cz" + path)
	assert.Equal(t, contracts.InForce, e.Contract(apptest.Terms(r.Seed.URL.String())).Status)
}

func TestTheMeanLeavesOutWhatIsImpossibleAndEarlierRounds(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Nominated("a.cz")
	changer := e.User(accounts.Curator)
	rate := func(by accounts.User, score resources.Score, round int32) error {
		return e.Resources.Rate(t.Context(), by, r.ID, resources.Vote{Score: score, Round: round})
	}
	require.NoError(t, rate(changer, "-2", 1))
	require.NoError(t, rate(e.User(accounts.Curator), resources.Impossible, 1))
	require.NoError(t, rate(e.User(accounts.Curator), "1", 1))
	require.NoError(t, rate(changer, "2", 1))
	assert.Equal(
		t, []audit.Change{{Field: "score", From: "-2", To: "2"}}, e.Entries(r.Object())[0].Changes,
	)
	assert.Equal(t, resources.InRating, e.Reload(r).Selection)

	decision := resources.Decision{Outcome: resources.Accepted, Round: 1}
	require.NoError(t, e.Resources.Decide(t.Context(), changer, r.ID, decision))
	assert.ErrorIs(t, rate(changer, "0", 1), fault.ErrConflict)
	require.NoError(t, e.Resources.Reopen(t.Context(), changer, r.ID))
	assert.ErrorIs(t, rate(changer, "0", 1), fault.ErrConflict)
	require.NoError(t, rate(changer, "-1", 2))

	rounds := roundsFor(e, t, changer, r)
	mean, count := rounds[1].Mean()
	assert.InDelta(t, 1.5, mean, 0)
	assert.Equal(t, 2, count)
	assert.Len(t, rounds[1].Ratings, 3)
	assert.Equal(t, resources.Accepted, rounds[1].Ruling.Outcome)
	assert.Len(t, rounds[0].Ratings, 1)
}

func TestADecisionNeedsWhatItsOutcomeCallsFor(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Nominated("a.cz")
	for want, in := range map[[2]string]resources.Decision{
		{"outcome", "choose"}:        {},
		{"reason", "required"}:       {Outcome: resources.Rejected},
		{"until", "required"}:        {Outcome: resources.Postponed},
		{"until", "date"}:            {Outcome: resources.Postponed, Until: "soon"},
		{"until", "date_not_future"}: {Outcome: resources.Postponed, Until: "15. 6. 2026"},
	} {
		in.Round = 1
		err := e.Resources.Decide(t.Context(), e.Admin, r.ID, in)
		assert.Equal(t, map[string]string{want[0]: want[1]}, apptest.Problems(t, err))
	}
	assert.Len(t, e.Entries(r.Object()), 1)
}

func TestAPostponedResourceComesBackAtTheLibrarysMidnight(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Nominated("a.cz")
	decision := resources.Decision{Outcome: resources.Postponed, Until: "2026-06-16", Round: 1}
	require.NoError(t, e.Resources.Decide(t.Context(), e.Admin, r.ID, decision))

	e.Clock.Advance(12*time.Hour - time.Minute)
	require.NoError(t, e.Resources.BringBack(t.Context()))
	assert.Equal(t, resources.Postponed, e.Reload(r).Selection)

	e.Clock.Advance(time.Minute)
	e.StartWorkers()
	apptest.Await(t, "it stayed postponed", func() bool { return e.Reload(r).Round == 2 })
	assert.Equal(t, resources.InRating, e.Reload(r).Selection)
	assert.Equal(t, audit.System, e.Entries(r.Object())[0].By.Name)
}

func TestAnEditRecordsWhoChangedWhatAndRefusesAStaleForm(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	curator, r := e.User(accounts.Curator), e.Nominated("a.cz", "Old")
	in := r.Details()
	in.Title = "New"
	e.Clock.Advance(time.Hour)
	require.NoError(t, e.Resources.Edit(t.Context(), curator, r.ID, in))
	assert.ErrorIs(t, e.Resources.Edit(t.Context(), curator, r.ID, r.Details()), fault.ErrConflict)

	entry := e.Entries(r.Object())[0]
	assert.Equal(t, curator.Actor(), entry.By)
	assert.True(t, entry.At.Equal(e.Clock.Now()))
	assert.Equal(t, []audit.Change{{Field: "title", From: "Old", To: "New"}}, entry.Changes)

	in = e.Nominated("b.cz").Details()
	in.URL = "www.a.cz"
	err := e.Resources.Edit(t.Context(), curator, r.ID+1, in)
	assert.Equal(t, map[string]string{"url": "seed_of_other"}, apptest.Problems(t, err))
}
