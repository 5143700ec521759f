package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
)

func TestASignedContractChangesByAddendumOrCorrection(t *testing.T) {
	t.Parallel()
	o, ctx := newOffice(t), t.Context()
	c := o.Contract(apptest.Terms("a.cz"))
	addendum := contracts.Amending{Terms: c.Terms(), AddendumOn: "1. 6. 2026", Reason: "Agreed."}
	addendum.Embargo, addendum.SignedOn, addendum.Publisher = "6", "2026-02-02", "Another"
	assert.ErrorIs(t, o.Contracts.Edit(ctx, o.officer, c.ID, addendum.Terms), fault.ErrConflict)
	require.NoError(t, o.Contracts.Amend(ctx, o.officer, c.ID, addendum))
	assert.ErrorIs(t, o.Contracts.Amend(ctx, o.officer, c.ID, addendum), fault.ErrConflict)

	fix := contracts.Amending{Terms: o.reload(c).Terms(), Correction: true, Reason: "Misread."}
	fix.SignedOn = "2025-12-30"
	require.NoError(t, o.Contracts.Amend(ctx, o.officer, c.ID, fix))

	list, err := o.Contracts.Amendments(ctx, c.ID)
	require.NoError(t, err)
	require.Len(t, list, 2)
	assert.Equal(t, []int{1, 0}, []int{list[0].Number, list[1].Number})
	assert.Equal(t, []audit.Change{{Field: "embargo", To: "6"}}, list[0].Changes,
		"an addendum changes neither the parties nor the day of signing")
	assert.Equal(t,
		[]audit.Change{{Field: "signed_on", From: "2026-01-01", To: "2025-12-30"}}, list[1].Changes)
	assert.Equal(t, "1/2026", o.reload(c).Number)
	assert.Equal(t, "2/2026", o.Contract(apptest.Terms("b.cz")).Number)
}

func TestAnAmendmentNeedsItsReasonAndItsDay(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c := o.Contract(apptest.Terms("a.cz"))
	for _, bad := range []struct {
		field, code string
		in          contracts.Amending
	}{
		{"reason", "required", contracts.Amending{AddendumOn: "2026-06-01"}},
		{"addendum_on", "required", contracts.Amending{Reason: "R"}},
		{"addendum_on", "date_in_future", contracts.Amending{Reason: "R", AddendumOn: "2026-06-16"}},
		{"addendum_on", "before_signing", contracts.Amending{Reason: "R", AddendumOn: "2025-12-31"}},
		{fault.Whole, "nothing_corrected", contracts.Amending{Reason: "R", Correction: true}},
	} {
		bad.in.Terms = c.Terms()
		err := o.Contracts.Amend(t.Context(), o.officer, c.ID, bad.in)
		assert.Equal(t, map[string]string{bad.field: bad.code}, apptest.Problems(t, err))
	}
	unsigned := o.Contract(draft("b.cz"))
	fix := contracts.Amending{Terms: unsigned.Terms(), Correction: true, Reason: "R"}
	assert.ErrorIs(t, o.Contracts.Amend(t.Context(), o.officer, unsigned.ID, fix), fault.ErrConflict)
}

func TestAContractIsReplacedOnItsSuccessorsFirstDay(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	old := o.Contract(apptest.Terms("a.cz"))
	next := old.Successor()
	next.StartsOn = "2026-06-17"
	_, token := o.asked(next)
	assert.Nil(t, o.reload(old).ReplacedOn, "an offer replaces nothing")
	o.agree(token)
	_, err := o.Contracts.Add(t.Context(), o.officer, next)
	assert.Equal(t, "not_replaceable", apptest.Problems(t, err)[fault.Whole])

	o.wait(1)
	assert.Equal(t, contracts.InForce, o.reload(old).Status)
	o.wait(1)
	assert.Equal(t, contracts.Replaced, o.reload(old).Status)
	relatives, err := o.Contracts.Relatives(t.Context(), old)
	require.NoError(t, err)
	require.Len(t, relatives, 1)
	o.End(relatives[0])
	assert.Equal(t, contracts.Replaced, o.reload(old).Status, "an ended successor revives nothing")
}

func TestASuccessorThatNeverStartsReplacesNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	old := o.Contract(apptest.Terms("a.cz"))
	next := old.Successor()
	next.Sign, next.SignedOn, next.StartsOn = true, "2026-06-15", "2026-06-17"
	o.End(o.Contract(next))
	o.wait(3)
	assert.Equal(t, contracts.InForce, o.reload(old).Status)
}
