package app_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

type resourcePage = postgres.Page[resources.Resource]

// listsOf gives the titles, one letter each, on every list that rests on a shortlist.
func listsOf(t *testing.T, e *apptest.Env) (lists [5]string) {
	byRights := func(level string) func(context.Context, int64) (resourcePage, error) {
		return func(ctx context.Context, after int64) (resourcePage, error) {
			return e.Resources.List(ctx, resources.Filter{Rights: level, Order: resources.Oldest}, after)
		}
	}
	for i, list := range []func(context.Context, int64) (resourcePage, error){
		e.Contracts.Waiting, e.Records.Waiting, e.Harvests.Waiting,
		byRights("public"), byRights("blocked"),
	} {
		page, err := list(t.Context(), 0)
		require.NoError(t, err)
		assert.Len(t, page.Items, int(page.Total))
		for _, r := range page.Items {
			lists[i] += r.Title
		}
	}
	return lists
}

func TestListsFollowEachChangeBeforeAndAfterTidying(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	expect := func(after string, toContract, toCatalogue, toHarvest, public, blocked string) {
		t.Helper()
		want := [5]string{toContract, toCatalogue, toHarvest, public, blocked}
		assert.Equal(t, want, listsOf(t, e), "after %s", after)
		require.NoError(t, e.Resources.Tidy(ctx))
		assert.Equal(t, want, listsOf(t, e), "after %s and tidying", after)
		var left int
		require.NoError(t, e.Config.Pool.QueryRow(ctx, `SELECT
			(SELECT count(*) FROM shortlists WHERE list = 'changed') +
			(SELECT count(*) FROM tallies WHERE NOT folded)`).Scan(&left))
		assert.Zero(t, left)
	}
	site := e.Accepted(apptest.Website(t, http.NotFoundHandler()), "s")
	expect("an acceptance", "s", "s", "s", "", "")
	e.Harvest(apptest.Definition())
	expect("a harvest", "s", "s", "", "", "")
	e.Catalogue(site, dublincore.Draft)
	expect("a record", "s", "", "", "", "")
	require.NoError(t, e.Resources.Reopen(ctx, e.Admin, site.ID))
	a, b := e.Accepted("a.cz/blog", "a"), e.Accepted("b.cz:8080", "b")
	expect("a reopening", "ab", "ab", "ab", "", "")

	terms := apptest.Terms("a.cz")
	terms.EndsOn = "2026-06-15"
	e.Contract(terms)
	expect("a contract", "b", "ab", "ab", "a", "")
	e.Clock.Advance(24 * time.Hour)
	expect("its last day", "ab", "ab", "ab", "", "")
	renewed := e.Contract(apptest.Terms("a.cz/blog"))
	expect("its renewal", "b", "ab", "ab", "a", "")

	seeds := a.SeedsEdit()
	seeds.Seeds[0].URL = "a.cz/blog2"
	require.NoError(t, e.Resources.EditSeeds(ctx, e.Admin, a.ID, seeds))
	c := e.Accepted("a.cz/blog/c", "c")
	expect("new seeds", "ab", "abc", "abc", "c", "")
	e.End(renewed)
	e.Clock.Advance(24 * time.Hour)
	e.TakeDown(access.Order{URL: "b.cz"})
	expect("a termination and a takedown", "ab", "abc", "abc", "", "b")
	require.NoError(t, e.Resources.Merge(ctx, e.Admin, b.ID, c.ID))
	expect("a merge", "a", "ac", "ac", "", "")

	counts, err := e.Resources.Counts(ctx)
	require.NoError(t, err)
	assert.Len(t, counts, 2)
	assert.EqualValues(t, 2, counts[resources.Accepted])
}

func TestASeedAddedBesideAnOpenContractIsNotMissed(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	tx, err := e.Config.Pool.Begin(ctx)
	require.NoError(t, err)
	_, err = e.Contracts.In(tx).Add(ctx, e.Admin, apptest.Terms("a.cz"))
	require.NoError(t, err)
	e.Accepted("a.cz", "a")
	require.NoError(t, e.Resources.Tidy(ctx))
	require.NoError(t, tx.Commit(ctx))
	assert.Equal(t, [5]string{"", "a", "a", "a", ""}, listsOf(t, e))
}

func TestSearchesAndFacetsFollowWhatTheyCopy(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	place := func(parent string) {
		_, err := e.Import("subjects", "code,parent,label_cs\nx,"+parent+",Včely", imports.Options{
			Scheme: "conspectus",
		})
		require.NoError(t, err)
	}
	inUse := func() []string {
		list, err := e.Records.PublicSubjects(ctx)
		require.NoError(t, err)
		return postgres.Map(list, func(s dublincore.CountedSubject) string { return s.Code })
	}
	place("2")
	r := e.Accepted("old.cz", "Site")
	e.Describe(r.Object(), dublincore.Published, apptest.Under("conspectus:x"))
	assert.Equal(t, []string{"2", "x"}, inUse())
	place("24")
	assert.Equal(t, []string{"24", "x"}, inUse())

	seeds := r.SeedsEdit()
	seeds.Seeds[0].URL = "apiary.cz"
	require.NoError(t, e.Resources.EditSeeds(ctx, e.Admin, r.ID, seeds))
	records, err := e.Records.List(ctx, dublincore.Filter{Query: "apiar"}, 0)
	require.NoError(t, err)
	assert.Len(t, records.Items, 1)

	p, err := e.Contracts.Publisher(ctx, e.Contract(apptest.Terms("a.cz")).PublisherID)
	require.NoError(t, err)
	details := contracts.PublisherDetails{Name: "Včelaři", Version: p.Version}
	require.NoError(t, e.Contracts.EditPublisher(ctx, e.Admin, p.ID, details))
	found, err := e.Contracts.List(ctx, contracts.Filter{Query: "vcelari a.cz"}, 0)
	require.NoError(t, err)
	assert.Len(t, found.Items, 1)
}
