package access_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestAChangeHoldsOnTheNextRequestToAnotherServer(t *testing.T) {
	f := setup(t)
	other, err := app.New(f.Config)
	require.NoError(t, err)
	expect := func(want access.Level) {
		t.Helper()
		d, err := other.Access.Decide(t.Context(), f.capture(home, longAgo))
		require.NoError(t, err)
		assert.Equal(t, want, d.Level)
	}
	expect(access.ReadingRoom)
	c := f.sign()
	expect(access.Public)
	id := f.TakeDown(access.Order{URL: "a.cz"})
	expect(access.Blocked)
	f.lift(id)
	expect(access.Public)
	f.End(c)
	expect(access.ReadingRoom)
}

func TestATakedownNeedsAnOfficerAndItsGrounds(t *testing.T) {
	f := setup(t)
	curator, in := f.User(accounts.Curator), justified(access.Order{URL: "a.cz"})
	_, err := f.Access.TakeDown(t.Context(), curator, in)
	require.ErrorIs(t, err, fault.ErrForbidden)

	in = access.Order{From: "2024-03-02", Until: "2024-03-01"}
	_, err = f.Access.TakeDown(t.Context(), f.Admin, in)
	assert.Equal(t, map[string]string{
		"url": "required", "reason": "required", "asked_by": "required", "decided_by": "required",
		"captured_until": "end_before_start",
	}, apptest.Problems(t, err))
	assert.Empty(t, f.takedowns("", false))
}

func (f fixture) takedowns(query string, lifted bool) []access.Takedown {
	f.t.Helper()
	page, err := f.Access.Takedowns(f.t.Context(), query, lifted, 0)
	require.NoError(f.t, err)
	return page.Items
}

func TestATakedownIsLiftedOnceAndStaysOnRecord(t *testing.T) {
	f := setup(t)
	ctx, id := t.Context(), f.TakeDown(access.Order{URL: "a.cz"})
	f.TakeDown(access.Order{URL: "b.cz"})
	require.ErrorIs(t,
		f.Access.Lift(ctx, f.User(accounts.Curator), id, because()), fault.ErrForbidden)
	require.ErrorIs(t, f.Access.Lift(ctx, f.Admin, id+9, because()), fault.ErrNotFound)
	err := f.Access.Lift(ctx, f.Admin, id, access.Justification{})
	assert.Equal(t, map[string]string{"reason": "required"}, apptest.Problems(t, err))

	f.lift(id)
	require.ErrorIs(t, f.Access.Lift(ctx, f.Admin, id, because()), fault.ErrConflict)
	assert.Equal(t, []string{"takedown.lift", "takedown.add"}, f.actions(id))
	lifted := f.takedowns("", true)
	require.Len(t, lifted, 1)
	assert.Equal(t, because().Reason, lifted[0].LiftReason)
	assert.Empty(t, f.takedowns("a.cz", false))
	assert.Len(t, f.takedowns("b.cz", false), 1)
}

func TestReadersAreNotToldOfABlockedCapture(t *testing.T) {
	f := setup(t)
	f.TakeDown(access.Order{URL: "a.cz", Until: "2010-01-01"})
	u := weburl.MustParse(home)
	captures := []archive.Capture{{URL: u, At: f.moment(longAgo)}, {URL: u, At: f.moment(today)}}
	listed, err := f.Access.ForReaders(t.Context(), captures)
	require.NoError(t, err)
	require.Len(t, listed, 1)
	assert.Equal(t, captures[1], listed[0].Capture)
}

func TestResourcesAreSortedByTheRightsOfTheirMainSeed(t *testing.T) {
	f := setup(t)
	open, closed := f.Accepted("a.cz"), f.Accepted("b.cz:8080")
	f.Accepted("c.cz")
	f.Accepted("d.cz")
	f.sign()
	f.sign(over("b.cz:8080"))
	f.sign(over("c.cz"), embargo("1"))
	f.TakeDown(access.Order{URL: "b.cz"})
	public, blocked, err := f.Access.ResourcesByRights(t.Context(), []int64{1, 2, 3, 4})
	require.NoError(t, err)
	assert.Equal(t, []int64{open.ID}, public)
	assert.Equal(t, []int64{closed.ID}, blocked)
}
