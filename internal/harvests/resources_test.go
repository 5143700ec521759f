package harvests_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/resources"
)

func TestTheFilterByPlanAgreesWithEachResourcesHarvests(t *testing.T) {
	f, ctx := setup(t), t.Context()
	var all []resources.Resource
	for _, name := range []string{"a-weekly", "b-idle", "c-member", "d-page", "e-chosen", "f-both"} {
		all = append(all, f.Accepted(name+".cz"))
	}
	all = append(all, f.Nominated("g-unrated.cz"), f.Nominated("h-idle.cz"))
	weekly := harvests.TypedRhythm{Frequency: harvests.Weekly}
	require.NoError(t, f.Harvests.AddRhythm(ctx, f.Admin, weekly, all[0], all[5], all[7]))
	top := f.Collection("Top", 0, "c-member.cz", "f-both.cz", "loose.cz")
	f.Collection("Part", top, "d-page.cz/article", "g-unrated.cz")
	f.Collection("Unharvested", 0, "b-idle.cz")
	f.define(func(in *harvests.Definition) {
		in.Kind, in.Source, in.Collection = harvests.Thematic, harvests.FromCollection, top
	})
	f.define(func(in *harvests.Definition) {
		in.Source, in.Resources = harvests.FromChosen, []string{"e-chosen.cz"}
	})

	want := map[string][]int64{}
	for _, r := range all {
		taking, err := f.Harvests.Taking(ctx, r.ID)
		require.NoError(t, err)
		plan := map[bool]string{true: "planned", false: "unplanned"}[len(taking) > 0]
		want[plan] = append(want[plan], r.ID)
	}
	require.Equal(t, []int64{all[1].ID, all[7].ID}, want["unplanned"])
	for plan, ids := range want {
		for _, order := range []resources.Order{resources.Oldest, resources.ByTitle} {
			found, err := f.Resources.Matching(ctx, resources.Filter{Plan: plan, Order: order}, 100)
			require.NoError(t, err)
			assert.Equal(t, ids, found, "%s by %s", plan, order)
		}
	}
	later, err := f.Resources.List(ctx, resources.Filter{Plan: "planned"}, all[3].ID)
	require.NoError(t, err)
	require.Len(t, later.Items, 2)
	assert.Equal(t, []int64{all[2].ID, 6}, []int64{later.Items[0].ID, later.Total})
}
