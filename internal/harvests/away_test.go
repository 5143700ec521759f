package harvests_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
)

func TestAHarvestThatIsPutAwayStartsNothingUntilItIsBroughtBack(t *testing.T) {
	f, ctx := setup(t), t.Context()
	site := f.Accepted("a.cz")
	id := f.define(func(in *harvests.Definition) { in.Every = harvests.Daily })
	f.start(id)
	refusal := apptest.Problems(t, f.Harvests.PutAway(ctx, f.Admin, id))
	assert.Equal(t, "run_under_way", refusal[fault.Whole])
	f.cancelLast()
	refusal = apptest.Problems(t, f.Harvests.Delete(ctx, f.Admin, id))
	assert.Equal(t, "harvest_has_run", refusal[fault.Whole])
	assert.ErrorIs(t, f.Harvests.PutAway(ctx, f.User(accounts.Viewer), id), fault.ErrForbidden)
	require.NoError(t, f.Harvests.PutAway(ctx, f.Admin, id))

	f.Accepted("new.cz")
	f.Clock.Advance(10 * 24 * time.Hour)
	require.NoError(t, f.Harvests.StartDue(ctx))
	require.NoError(t, f.Harvests.CaptureNewSeeds(ctx))
	assert.Len(t, f.runs(), 1)
	inUse, err := f.Harvests.List(ctx, 0)
	require.NoError(t, err)
	away, err := f.Harvests.ListPutAway(ctx, 0)
	require.NoError(t, err)
	taking, err := f.Harvests.Taking(ctx, site.ID)
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1, 0}, []int{len(inUse.Items), len(away.Items), len(taking)})

	require.NoError(t, f.Harvests.BringBack(ctx, f.Admin, id))
	require.NoError(t, f.Harvests.StartDue(ctx))
	assert.Len(t, f.runs(), 1, "what it has missed is not owed")
	f.Clock.Advance(24 * time.Hour)
	require.NoError(t, f.Harvests.StartDue(ctx))
	assert.Len(t, f.runs(), 2)
}

func TestAHarvestThatNeverRanIsDeletedUnlessSchedulesNeedIt(t *testing.T) {
	f, ctx := setup(t), t.Context()
	listed := f.define(asDomain, "a.cz")
	require.NoError(t, f.Harvests.Delete(ctx, f.Admin, listed))
	assert.ErrorIs(t, f.Harvests.Delete(ctx, f.Admin, listed), fault.ErrNotFound)
	history := f.Entries(audit.Object{Kind: audit.Harvest, ID: listed})
	assert.Equal(t, "harvest.delete", history[0].Action)

	site, weekly := f.Accepted("b.cz"), harvests.TypedRhythm{Frequency: harvests.Weekly}
	require.NoError(t, f.Harvests.AddRhythm(ctx, f.Admin, weekly, site))
	taking, err := f.Harvests.Taking(ctx, site.ID)
	require.NoError(t, err)
	only := taking[0].ID
	for _, err := range []error{
		f.Harvests.Delete(ctx, f.Admin, only), f.Harvests.PutAway(ctx, f.Admin, only),
	} {
		assert.Equal(t, "harvest_needed", apptest.Problems(t, err)[fault.Whole])
	}
	f.define(func(in *harvests.Definition) {
		in.Source, in.Every = harvests.FromFrequency, harvests.Weekly
	})
	assert.NoError(t, f.Harvests.Delete(ctx, f.Admin, only))
}
