package contracts_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestNumbersHaveNoGapsWhenOfficersSignAtOnce(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	want := []string{e.Contract(apptest.Terms("first.cz")).Number}
	var signings errgroup.Group
	for i := range 8 {
		want = append(want, fmt.Sprintf("%d/2026", i+2))
		signings.Go(func() error {
			bad := apptest.Terms("not an address")
			_, err := e.Contracts.Add(t.Context(), e.Admin, bad)
			assert.Error(t, err)
			_, err = e.Contracts.Add(t.Context(), e.Admin, apptest.Terms(fmt.Sprintf("s%d.cz", i)))
			return err
		})
	}
	require.NoError(t, signings.Wait())
	page, err := e.Contracts.List(t.Context(), contracts.Filter{}, 0)
	require.NoError(t, err)
	number := func(c contracts.Contract) string { return c.Number }
	assert.ElementsMatch(t, want, postgres.Map(page.Items, number))

	earlier := apptest.Terms("earlier.cz")
	earlier.SignedOn = "31. 12. 2025"
	assert.Equal(t, "1/2025", e.Contract(earlier).Number)
}

func TestTermsThatCouldOpenTooMuchAreRefused(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	scopes := func(list ...contracts.TypedScope) func(*contracts.Terms) {
		return func(in *contracts.Terms) { in.Scopes = list }
	}
	type scope = contracts.TypedScope
	for _, c := range []struct {
		field, code string
		change      func(*contracts.Terms)
	}{
		{"publisher", "unknown_publisher", func(in *contracts.Terms) { in.NewPublisher = false }},
		{"signed_on", "required", func(in *contracts.Terms) { in.SignedOn = "" }},
		{"signed_on", "date_in_future", func(in *contracts.Terms) { in.SignedOn = "2026-06-16" }},
		{"ends_on", "end_before_start", func(in *contracts.Terms) { in.EndsOn = "2025-12-31" }},
		{"ends_on", "date_doubtful", func(in *contracts.Terms) { in.EndsOn = "03/04/2027" }},
		{"ends_on", "date", func(in *contracts.Terms) { in.EndsOn = "soon" }},
		{"scopes[0].url", "no_scope", scopes()},
		{"scopes[0].url", "public_suffix", scopes(scope{URL: "github.io", Kind: weburl.Domain})},
		{"scopes[0].url", "scope_wider_than_address", scopes(scope{URL: "a.cz/me", Kind: weburl.Host})},
		{"scopes[0].url", "scope_wider_than_address", scopes(scope{URL: "a.cz/?user=5"})},
		{"scopes[0].url", "prefix_with_query", scopes(scope{URL: "a.cz/blog?user=5"})},
		{"scopes[0].url", "prefix_with_query", scopes(scope{URL: "a.cz/blog%3Fuser=5"})},
		{"scopes[1].url", "exclusion_outside", scopes(
			scope{URL: "a.cz"}, scope{URL: "b.cz/x", Excluded: true})},
	} {
		in := apptest.Terms("a.cz")
		c.change(&in)
		_, err := e.Contracts.Add(t.Context(), e.Admin, in)
		assert.Equal(t, map[string]string{c.field: c.code}, apptest.Problems(t, err))
	}
	publishers, err := e.Contracts.Publishers(t.Context(), "", 0)
	require.NoError(t, err)
	assert.Zero(t, publishers.Total, "a refused form leaves no publisher behind")
}

func draft(url string) contracts.Terms {
	in := apptest.Terms(url)
	in.Sign, in.SignedOn = false, ""
	return in
}

func TestADraftIsSignedOnceAndThenNeverEdited(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	c := e.Contract(draft("a.cz"))
	assert.Empty(t, c.Number)
	in := c.Terms()
	in.Sign, in.SignedOn = true, "2026-06-15"
	require.NoError(t, e.Contracts.Edit(t.Context(), e.Admin, c.ID, in))
	assert.Subset(t, e.Entries(c.Object())[0].Changes, []audit.Change{
		{Field: "contract_state", From: "draft", To: "signed"},
		{Field: "number", To: "1/2026"},
		{Field: "starts_on", To: "2026-06-15"},
	})

	in.Version++
	assert.ErrorIs(t, e.Contracts.Edit(t.Context(), e.Admin, c.ID, in), fault.ErrConflict)
	stale := contracts.Ending{Reason: "Declined.", Version: c.Version}
	assert.ErrorIs(t, e.Contracts.End(t.Context(), e.Admin, c.ID, stale), fault.ErrConflict,
		"who meant to decline the draft does not terminate the signed contract")
}

func TestListsAndQueuesAgreeWithEachContractsStatus(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for _, status := range append(contracts.Statuses(), "none") {
		e.Accepted(string(status) + ".cz")
	}
	e.Nominated("undecided.cz")
	expired, future := apptest.Terms("expired.cz"), apptest.Terms("not-started.cz")
	expired.EndsOn, future.StartsOn = "2026-06-14", "2026-06-16"
	for _, in := range []contracts.Terms{expired, future, draft("draft.cz")} {
		e.Contract(in)
	}
	talks := e.Contract(draft("negotiation.cz"))
	call := contracts.Noting{Kind: contracts.Call, Contract: talks.ID}
	require.NoError(t, e.Contracts.NoteEvent(t.Context(), e.Admin, talks.PublisherID, call))
	successor := apptest.Terms("in-force.cz")
	successor.Replaces = e.Contract(apptest.Terms("replaced.cz")).ID
	e.Contract(successor)
	e.End(e.Contract(draft("declined.cz")))
	e.End(e.Contract(apptest.Terms("terminated.cz")))

	titles := func(page postgres.Page[resources.Resource], err error) []string {
		require.NoError(t, err)
		return postgres.Map(page.Items, func(r resources.Resource) string { return r.Title })
	}
	for _, status := range contracts.Statuses() {
		page, err := e.Contracts.List(t.Context(), contracts.Filter{Status: status}, 0)
		require.NoError(t, err)
		require.Len(t, page.Items, 1)
		assert.Equal(t, status, page.Items[0].Status)
		assert.Equal(
			t, []string{string(status) + ".cz"},
			titles(e.Contracts.Covered(t.Context(), page.Items[0], 0)),
		)
	}
	assert.Equal(t, []string{"expired.cz", "replaced.cz", "none.cz"},
		titles(e.Contracts.Waiting(t.Context(), 0)))
	assert.Equal(t, []string{"draft.cz"}, titles(e.Contracts.Unsigned(t.Context(), 0)))
}

func TestTheProposedScopeNeverTakesInANeighboursPages(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for seed, want := range map[string]string{
		"a.cz":                     "a.cz/*",
		"a.cz/blog":                "a.cz/blog/*",
		"a.cz/docs/index.html":     "a.cz/docs/*",
		"blogs.cz/someone.html":    "blogs.cz/someone.html",
		"blogs.cz/blog.php?user=5": "blogs.cz/blog.php?user=5",
		"blogs.cz/?user=5":         "blogs.cz/?user=5",
	} {
		terms := apptest.Terms("")
		terms.Scopes = contracts.ScopesFor(e.Nominated(seed))
		assert.Equal(t, want, e.Contract(terms).Scopes[0].String())
	}
}

func TestAPublisherIsOneWhateverTheCaseAndKeepsItsHistory(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	ctx := t.Context()
	p, err := e.Contracts.AddPublisher(ctx, e.Admin, contracts.PublisherDetails{Name: "Český spolek"})
	require.NoError(t, err)
	_, err = e.Contracts.AddPublisher(ctx, e.Admin, contracts.PublisherDetails{Name: "ČESKÝ SPOLEK"})
	assert.Equal(t, map[string]string{"name": "name_taken"}, apptest.Problems(t, err))

	terms := apptest.Terms("a.cz")
	terms.Publisher = "český spolek"
	assert.Equal(t, p.ID, e.Contract(terms).PublisherID)
	require.NoError(t, e.Contracts.AddContact(ctx, e.Admin, p.ID, contracts.Contact{Name: "Office"}))
	require.NoError(t, e.Contracts.RemoveContact(ctx, e.Admin, p.ID, 1))
	p.Address = "Náves 1"
	require.NoError(t, e.Contracts.EditPublisher(ctx, e.Admin, p.ID, p.PublisherDetails))
	assert.ErrorIs(
		t, e.Contracts.EditPublisher(ctx, e.Admin, p.ID, p.PublisherDetails), fault.ErrConflict,
	)

	actions := postgres.Map(e.Entries(p.Object()), func(e audit.Entry) string { return e.Action })
	assert.Equal(t, []string{
		"publisher.edit", "contact.remove", "contact.add", "contract.sign", "publisher.add",
	}, actions)
}
