package resources_test

import (
	"cmp"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
)

func propose(e *apptest.Env, t *testing.T, in resources.Proposal) resources.Nomination {
	t.Helper()
	in.Proposer = cmp.Or(in.Proposer, resources.ByReader)
	token, err := e.Resources.Propose(t.Context(), in)
	require.NoError(t, err)
	n, err := e.Resources.Proposed(t.Context(), token)
	require.NoError(t, err)
	return n
}

func TestANominatorIsToldTheOutcomeOnceInTheirLanguage(t *testing.T) {
	t.Parallel()
	e, smtp := apptest.WithMail(t)
	ctx, curator := t.Context(), e.User(accounts.Curator)
	n := propose(e, t, resources.Proposal{
		URL: "a.cz/buy-now", Title: "Buy now", Proposer: resources.ByPublisher, Name: "Redakce",
		Email: "redakce@a.cz", Lang: "cs",
	})
	assert.Empty(t, titles(e, t, resources.Filter{}))
	require.NoError(t, e.Resources.Take(ctx, curator, n.ID, 0))
	assert.ErrorIs(t, e.Resources.Take(ctx, curator, n.ID, 0), fault.ErrConflict)
	r, err := e.Resources.Named(ctx, "Buy now")
	require.NoError(t, err)
	assert.Equal(t, []any{resources.ByPublisher, "Redakce", curator.ID},
		[]any{r.Proposer, r.ProposerName, r.Curator.ID})

	for _, outcome := range []resources.Selection{
		resources.Postponed, resources.Accepted, resources.Rejected,
	} {
		decide(e, t, r, outcome)
		require.NoError(t, e.Resources.Reopen(ctx, curator, r.ID))
	}
	require.NoError(t, e.Outbox.SendDue(ctx))
	require.Len(t, smtp.Received(), 1)
	letter := smtp.Received()[0]
	assert.Equal(t, []string{"redakce@a.cz"}, letter.Recipients)
	assert.Contains(t, letter.Body, "byl vybrán")
	assert.NotRegexp(t, "(?i)buy|Because", letter.Subject+letter.Body)
}

func TestANominationOfADecidedSiteOrADismissedOneIsAnsweredAtOnce(t *testing.T) {
	t.Parallel()
	e, smtp := apptest.WithMail(t)
	ctx := t.Context()
	e.Accepted("known.cz")
	known := propose(e, t, resources.Proposal{URL: "https://www.known.cz", Email: "a@a.cz"})
	told := propose(e, t, resources.Proposal{URL: "shop.cz", Email: "b@a.cz"})
	untold := propose(e, t, resources.Proposal{URL: "shop.cz", Email: "c@a.cz"})
	spam := propose(e, t, resources.Proposal{URL: "spam.cz", Email: "d@a.cz"})
	require.NoError(t, errors.Join(
		e.Resources.Take(ctx, e.Admin, known.ID, 0),
		e.Resources.Dismiss(
			ctx, e.Admin, told.ID, resources.Dismissal{Answer: "We keep no shops.", Tell: true},
		),
		e.Resources.Dismiss(ctx, e.Admin, untold.ID, resources.Dismissal{}),
		e.Resources.Discard(ctx, e.Admin, spam.ID),
		e.Outbox.SendDue(ctx),
	))
	require.Len(t, smtp.Received(), 2)
	assert.Contains(t, smtp.Received()[0].Body, "has been chosen")
	assert.Contains(t, smtp.Received()[1].Body, "We keep no shops.")
	assert.Len(t, titles(e, t, resources.Filter{}), 1)
}

func TestThePublicFormHasATrapAndARateLimit(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	send := func(from, trap string) error {
		in := resources.Proposal{URL: "a.cz", Proposer: resources.ByReader, From: from, Trap: trap}
		_, err := e.Resources.Propose(t.Context(), in)
		return err
	}
	require.NoError(t, send("127.0.0.2", "filled"))
	for range 10 {
		require.NoError(t, send("127.0.0.2", ""))
	}
	assert.ErrorIs(t, send("127.0.0.2", ""), fault.ErrThrottled)
	assert.NoError(t, send("127.0.0.3", ""))
	e.Clock.Advance(accounts.ThrottleWindow)
	assert.NoError(t, send("127.0.0.2", ""))

	last := propose(e, t, resources.Proposal{URL: "b.cz", Proposer: resources.ByPublisher})
	inbox, err := e.Resources.Inbox(t.Context(), resources.Waiting, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 13, inbox.Total)
	assert.Equal(t, last.ID, inbox.Items[0].ID)
}
