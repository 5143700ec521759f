package resources_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/resources"
)

func TestAMergeLosesNothingOfEither(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	curator := e.User(accounts.Curator)
	kept, gone := e.Nominated("kept.cz", "Kept"), e.Nominated("gone.cz", "Former name")
	for _, r := range []resources.Resource{kept, gone} {
		e.Edit(
			r, func(in *resources.Details) { in.Note, in.Keywords = "On "+r.Title, "both, "+r.Title },
		)
		e.Rate(curator, r, "2", "For "+r.Title)
		decide(e, t, r, resources.Accepted)
		require.NoError(t, e.Resources.Comment(ctx, curator, r.ID, resources.Remark{Text: r.Title}))
		require.NoError(t, e.Resources.SetThumbnail(ctx, curator, r.ID, apptest.Picture(t)))
		e.Catalogue(e.Reload(r), dublincore.Published)
	}
	gone = e.Edit(gone, func(in *resources.Details) { in.ISSN = "2049-3630" })
	collection := e.Collection("Both", 0, "kept.cz", "gone.cz")
	harvest := apptest.Definition()
	harvest.Source, harvest.Resources = harvests.FromChosen, []string{"gone.cz"}
	run := e.Start(harvest)
	entries := len(e.Entries(kept.Object())) + len(e.Entries(gone.Object()))

	require.NoError(t, e.Resources.Merge(ctx, curator, gone.ID, kept.ID))
	r := e.Reload(kept)
	assert.Equal(t, []any{"Kept", "On Kept", "2049-3630", []string{"both", "Kept", "Former name"}},
		[]any{r.Title, r.Note, r.ISSN, r.Keywords})
	assert.Equal(t, "http://gone.cz/ host", r.Fields().Get("other_seeds"))
	assert.Equal(t, gone.Fields(), r.Absorbed[0].Fields)
	assert.Equal(t, gone.Thumbnail.PictureID, r.Absorbed[0].PictureID)
	assert.Equal(
		t, []string{"Kept"}, titles(e, t, resources.Filter{Query: "former", Plan: "planned"}),
	)
	assert.Equal(t, kept.ID, e.Results(run)[0].ResourceID)
	assert.Len(t, e.Entries(kept.Object()), entries+2)

	rounds := roundsFor(e, t, curator, r)
	assert.Equal(t, "For Kept", rounds[0].Ratings[0].Comment)
	assert.Equal(t, "For Former name", rounds[1].Ratings[0].Comment)
	assert.Equal(t, resources.Accepted, rounds[1].Ruling.Outcome)
	comments, err := e.Resources.Comments(ctx, kept.ID)
	require.NoError(t, err)
	assert.Len(t, comments, 2)
	record, err := e.Records.PublicEntry(ctx, kept.Object())
	require.NoError(t, err)
	assert.Len(t, record.Values(metadata.Title), 2)
	members, err := e.Resources.Members(ctx, collection, "", 0)
	require.NoError(t, err)
	assert.EqualValues(t, 1, members.Total)
}

func TestAMergePublishesNoDraftAndStopsNoHarvest(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	kept, gone := e.Accepted("kept.cz", "Draft"), e.Accepted("gone.cz", "Published")
	e.Catalogue(kept, dublincore.Draft)
	e.Catalogue(gone, dublincore.Published)
	assert.Equal(t, map[string]string{"": "merge_drops_accepted"},
		apptest.Problems(t, e.Resources.Merge(ctx, e.Admin, gone.ID, e.Nominated("new.cz").ID)))
	assert.Equal(t, map[string]string{"": "merge_with_itself"},
		apptest.Problems(t, e.Resources.Merge(ctx, e.Admin, gone.ID, gone.ID)))

	require.NoError(t, e.Resources.Merge(ctx, e.Admin, gone.ID, kept.ID))
	record, err := e.Records.PublicEntry(ctx, kept.Object())
	require.NoError(t, err)
	assert.Equal(
		t, metadata.Statements{{Element: "title", Text: "Published"}}, record.Values("title"),
	)
	assert.Equal(t, "Draft", e.Reload(kept).Absorbed[0].Fields.Get("dc_title"))
	assert.ErrorIs(t, e.Resources.Merge(ctx, e.Admin, gone.ID, kept.ID), fault.ErrConflict)
}

func TestTwoOpenRoundsBecomeOneAndStayHidden(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	both, one := e.User(accounts.Curator), e.User(accounts.Curator)
	kept, gone := e.Nominated("kept.cz"), e.Nominated("gone.cz")
	e.Rate(both, kept, "2", "")
	e.Rate(both, gone, "-2", "")
	e.Rate(one, gone, "1", "")
	require.NoError(t, e.Resources.Merge(t.Context(), both, gone.ID, kept.ID))
	assert.Equal(t, []resources.Round{{Number: 2, Hidden: 2}, {Number: 1, Hidden: 1}},
		roundsFor(e, t, e.User(accounts.Curator), kept))
}

// A table that a merge forgets would stop it, or lose its rows with the resource.
func TestAMergeKnowsEveryTableThatRefersToAResource(t *testing.T) {
	t.Parallel()
	rows, _ := apptest.New(t).Config.Pool.Query(t.Context(),
		"SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = 'resources'::regclass")
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	assert.ElementsMatch(t, strings.Fields(`seeds ratings decisions comments thumbnails nominations
		collection_members records harvest_resources results holdings resource_schedules
		assessments quality_norms problems`), tables)
}

func TestAMergeNeverPublishesASiteThatIsNotAccepted(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	gone, kept := e.Accepted("gone.cz"), e.Nominated("kept.cz")
	e.Catalogue(gone, dublincore.Published)
	require.NoError(t, e.Resources.Reopen(t.Context(), e.Admin, gone.ID))
	require.NoError(t, e.Resources.Merge(t.Context(), e.Admin, gone.ID, kept.ID))
	record, err := e.Records.RecordOf(t.Context(), kept.Object())
	require.NoError(t, err)
	assert.Equal(t, dublincore.Draft, record.State)
}

func TestAHarvestStartsWhileItsResourcesAreMerged(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for i := range 10 {
		gone, kept := e.Accepted(fmt.Sprintf("gone%d.cz", i)), e.Accepted(fmt.Sprintf("kept%d.cz", i))
		id, err := e.Harvests.Create(t.Context(), e.Admin, apptest.Definition(), nil)
		require.NoError(t, err)
		var merging errgroup.Group
		merging.Go(func() error { return e.Resources.Merge(t.Context(), e.Admin, gone.ID, kept.ID) })
		_, err = e.Harvests.Start(t.Context(), e.Admin, id)
		require.NoError(t, errors.Join(err, merging.Wait()))
	}
}
