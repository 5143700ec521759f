package resources_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/resources"
)

func roundsFor(
	e *apptest.Env, t *testing.T, viewer accounts.User, r resources.Resource,
) []resources.Round {
	t.Helper()
	rounds, err := e.Resources.Rounds(t.Context(), viewer, e.Reload(r))
	require.NoError(t, err)
	return rounds
}

func decide(e *apptest.Env, t *testing.T, r resources.Resource, outcome resources.Selection) {
	t.Helper()
	in := resources.Decision{
		Outcome: outcome, Reason: "Because.", Until: "2027-01-01", Round: e.Reload(r).Round,
	}
	require.NoError(t, e.Resources.Decide(t.Context(), e.Admin, r.ID, in))
}

func configure(e *apptest.Env, t *testing.T, change func(*resources.Settings)) {
	t.Helper()
	settings, err := e.Resources.Settings(t.Context())
	require.NoError(t, err)
	change(&settings)
	require.NoError(t, e.Resources.Configure(t.Context(), e.Admin, settings))
}

func TestVotesAreHiddenUntilOneHasVotedOrTheRoundIsDecided(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	first, second, viewer := e.User(
		accounts.Curator,
	), e.User(
		accounts.Curator,
	), e.User(
		accounts.Viewer,
	)
	r := e.Nominated("a.cz")
	e.Rate(first, r, "2", "Good.")
	assert.Equal(t, resources.Round{Number: 1, Hidden: 1}, roundsFor(e, t, second, r)[0])

	e.Rate(second, r, "-1", "")
	assert.Len(t, roundsFor(e, t, second, r)[0].Ratings, 2)
	assert.Empty(t, roundsFor(e, t, viewer, r)[0].Ratings)

	decide(e, t, r, resources.Rejected)
	require.NoError(t, e.Resources.Reopen(t.Context(), first, r.ID))
	e.Rate(first, r, "1", "")
	rounds := roundsFor(e, t, second, r)
	assert.Equal(t, resources.Round{Number: 2, Hidden: 1}, rounds[0])
	assert.Len(t, rounds[1].Ratings, 2)
	assert.Equal(t, "Because.", rounds[1].Ruling.Reason)
}

func TestAdviceFollowsTheMeanOnceTheQuorumHasVoted(t *testing.T) {
	t.Parallel()
	settings, err := apptest.New(t).Resources.Settings(t.Context())
	require.NoError(t, err)
	for scores, want := range map[string]resources.Advice{
		"2":                     resources.NoQuorum,
		"0 0 1":                 resources.SuggestsNo,
		"0 1":                   resources.ForDiscussion,
		"0 1 1":                 resources.ForDiscussion,
		"0 2":                   resources.SuggestsYes,
		"1 impossible":          resources.SuggestsYes,
		"impossible impossible": resources.CannotCapture,
	} {
		var round resources.Round
		for score := range strings.FieldsSeq(scores) {
			vote := resources.Vote{Score: resources.Score(score)}
			round.Ratings = append(round.Ratings, resources.Rating{Vote: vote})
		}
		assert.Equal(t, want, settings.Advise(round), scores)
	}
}

func TestSettingsAreForAdministratorsAndMustMakeSense(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	stale, err := e.Resources.Settings(ctx)
	require.NoError(t, err)
	assert.ErrorIs(t, e.Resources.Configure(ctx, e.User(accounts.Curator), stale), fault.ErrForbidden)
	bad := stale
	bad.YesFrom, bad.Quorum = 0.2, 0
	assert.Equal(t, map[string]string{"yes_from": "yes_below_no", "quorum": "too_small"},
		apptest.Problems(t, e.Resources.Configure(ctx, e.Admin, bad)))

	configure(e, t, func(s *resources.Settings) { s.Quorum = 3 })
	assert.ErrorIs(t, e.Resources.Configure(ctx, e.Admin, stale), fault.ErrConflict)
	assert.Equal(t, []audit.Change{{Field: "quorum", From: "2", To: "3"}},
		e.Entries(stale.Object())[0].Changes)
}

func TestTheQueueHasTheUrgentFirstAndThenPublishersAndTheISSNAgency(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	curator := e.User(accounts.Curator)
	_, err := e.Import(
		"resources",
		"url,proposer_kind,urgent,selection\nplain.cz\nreader.cz,reader\n"+
			"issn.cz,issn\nurgent.cz,,yes\npublisher.cz,publisher\ndone.cz,,yes,accepted\n",
		imports.Options{},
	)
	require.NoError(t, err)
	e.Rate(curator, e.Nominated("rated.cz"), "1", "")
	queue := resources.Filter{Task: resources.ToRate, Order: resources.ByPriority, User: curator.ID}
	assert.Equal(t, []string{"urgent.cz", "issn.cz", "publisher.cz", "plain.cz", "reader.cz"},
		titles(e, t, queue))
}

func TestARoundWithItsQuorumWaitsForTheCuratorInCharge(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	first, second := e.User(accounts.Curator), e.User(accounts.Curator)
	own := e.Edit(e.Nominated("own.cz"), func(in *resources.Details) { in.Curator = first.Name })
	for _, r := range []resources.Resource{own, e.Nominated("free.cz")} {
		e.Rate(first, r, "1", "")
		e.Rate(second, r, "1", "")
	}
	e.Rate(first, e.Nominated("early.cz"), "1", "")
	waitsFor := func(u accounts.User) []string {
		return titles(e, t, resources.Filter{Task: resources.ToDecide, User: u.ID})
	}
	assert.Equal(t, []string{"free.cz", "own.cz"}, waitsFor(first))
	assert.Equal(t, []string{"free.cz"}, waitsFor(second))

	_, err := e.Config.Pool.Exec(
		t.Context(), "UPDATE users SET disabled = true WHERE id = $1", first.ID,
	)
	require.NoError(t, err)
	assert.Len(t, waitsFor(second), 2, "work does not wait for someone who has left")
}
