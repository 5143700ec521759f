package resources_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

func titles(e *apptest.Env, t *testing.T, f resources.Filter) (titles []string) {
	t.Helper()
	for after, more := int64(0), true; more; more = after != 0 {
		page, err := e.Resources.List(t.Context(), f, after)
		require.NoError(t, err)
		for _, r := range page.Items {
			titles = append(titles, r.Title)
		}
		after = page.Next
	}
	return titles
}

func TestSearchIgnoresDiacriticsAndTitlesGoInCzechOrder(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for i, title := range []string{"Žluťoučký kůň", "Chata", "hrad", "Čaj", "100 % vlna", "Cukr"} {
		e.Nominated(fmt.Sprintf("site%d.cz", i), title)
	}
	assert.Equal(t, []string{"100 % vlna", "Cukr", "Čaj", "hrad", "Chata", "Žluťoučký kůň"},
		titles(e, t, resources.Filter{Order: resources.ByTitle}))
	e.Edit(e.Nominated("háčky.cz/Blog", "Serial"), func(in *resources.Details) {
		in.ISSN, in.Keywords = "issn 2434–561x", "Pletení"
	})
	for query, want := range map[string]string{
		"KUN zlut": "Žluťoučký kůň", "zlutoucky": "Žluťoučký kůň", "site2": "hrad", "%": "100 % vlna",
		"2434-561X": "Serial", "ISSN 2434–561x": "Serial", "2434561x": "Serial", "pleteni": "Serial",
		"https://www.hacky.cz/blog/?utm_source=a": "Serial", "xn--hky-ela4t.cz": "Serial",
	} {
		assert.Equal(t, []string{want}, titles(e, t, resources.Filter{Query: query}), query)
	}
}

func TestFiltersOnEveryFactCombine(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	curator := e.User(accounts.Curator)
	open, excluded := e.Accepted("a.cz", "open"), e.Accepted("a.cz/shop?x=1", "excluded")
	e.Nominated("b.cz", "new")
	terms := apptest.Terms("a.cz")
	terms.Scopes = append(
		terms.Scopes, contracts.TypedScope{URL: "a.cz/shop", Kind: weburl.Page, Excluded: true},
	)
	e.Contract(terms)
	harvest := apptest.Definition()
	harvest.Source, harvest.Resources = harvests.FromChosen, []string{"excluded"}
	e.Start(harvest)
	e.Edit(
		open, func(in *resources.Details) { in.Curator, in.Keywords = curator.Name, "Obce, volby" },
	)
	top := e.Collection("Top", 0, excluded.Seed.URL.String())
	part := e.Collection("Part", top, "b.cz/article")
	up := e.Nominated(apptest.Website(t, http.FileServerFS(fstest.MapFS{})), "up")
	require.NoError(t, e.Resources.CheckNow(t.Context(), e.Admin, up.ID))

	for query, want := range map[string]string{
		"rights=public":                          "open",
		"rights=reading-room":                    "up new excluded",
		"rights=reading-room&selection=accepted": "excluded",
		"plan=planned":                           "excluded",
		"plan=unplanned&selection=accepted":      "open",
		"live=up":                                "up",
		"live=unknown":                           "new excluded open",
		"live=gone":                              "",
		"curator=@me":                            "open",
		"curator=" + curator.Name:                "open",
		"curator=@none":                          "up new excluded",
		"keyword=OBCE":                           "open",
		"keyword=obc":                            "",
		fmt.Sprint("collection=", top):           "new excluded",
		fmt.Sprint("collection=", part):          "new",
	} {
		values, err := url.ParseQuery(query)
		require.NoError(t, err)
		f := resources.FilterOf(values.Get, curator)
		assert.Equal(t, want, strings.Join(titles(e, t, f), " "), query)
		assert.Equal(t, values, f.Values())
	}
}

func TestTheKinOfAnAddressIsFoundInAnySpelling(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for _, address := range []string{
		"https://www.a.cz/", "a.cz/blog", "a.cz/blog2", "a.cz/blog/2024/", "news.a.cz", "a-b.cz",
		"c.cz/docs/index.html", "d.cz/profile.php?id=5",
	} {
		e.Nominated(address)
	}
	for typed, want := range map[string]string{
		"HTTPS://www.A.cz/Blog/": "same a.cz/blog, parent www.a.cz, child a.cz/blog/2024/",
		"a.cz/blog/2024/x":       "parent a.cz/blog/2024/, parent a.cz/blog, parent www.a.cz",
		"shop.a.cz":              "parent www.a.cz",
		"c.cz":                   "child c.cz/docs/index.html",
		"c.cz/docs/guide.html":   "parent c.cz/docs/index.html",
		"d.cz/profile.php?id=6":  "",
		"nota.cz":                "",
		"a.cz": "same www.a.cz, child a.cz/blog, child a.cz/blog/2024/, " +
			"child a.cz/blog2, child news.a.cz",
	} {
		u, err := weburl.ParseTyped(typed)
		require.NoError(t, err)
		kin, err := e.Resources.KinOf(t.Context(), u)
		require.NoError(t, err)
		found := postgres.Map(
			kin, func(k resources.Kin) string { return string(k.Kinship) + " " + k.Title },
		)
		assert.Equal(t, want, strings.Join(found, ", "), typed)
	}
}

func TestAViewIsItsOwnersUnlessShared(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	owner, other := e.User(accounts.Curator), e.User(accounts.Viewer)
	for _, in := range []resources.ViewName{
		{Name: "Own"}, {Name: "All"}, {Name: "All", Shared: true},
	} {
		require.NoError(t, e.Resources.SaveView(ctx, owner, in, resources.Filter{Keyword: "a&b"}))
	}
	views, err := e.Resources.Views(ctx, other)
	require.NoError(t, err)
	require.Len(t, views, 1)
	assert.Equal(t, "keyword=a%26b", views[0].Query)
	assert.ErrorIs(t, e.Resources.RemoveView(ctx, other, views[0].ID), fault.ErrNotFound)
	assert.NoError(t, e.Resources.RemoveView(ctx, owner, views[0].ID))
}

func TestABulkChangeIsAllOrNothingAndLeavesHistory(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	curator, fresh, accepted := e.User(accounts.Curator), e.Nominated("a.cz"), e.Accepted("b.cz")
	collection := e.Collection("Flood", 0)
	change := func(in resources.Bulk) error {
		return e.Resources.ChangeAll(ctx, curator, []int64{fresh.ID, accepted.ID, fresh.ID}, in)
	}
	reject := resources.Decision{Outcome: resources.Rejected}
	assert.Equal(t, map[string]string{"reason": "required"},
		apptest.Problems(t, change(resources.Bulk{Action: resources.DecideOpen, Decision: reject})))
	reject.Reason = "Spam."
	for _, in := range []resources.Bulk{
		{Action: resources.AddKeywords, Keywords: "one; Two"},
		{Action: resources.RemoveKeywords, Keywords: "two"},
		{Action: resources.SetCurator, Curator: curator.Name},
		{Action: resources.MarkUrgent},
		{Action: resources.Collect, Collection: collection},
		{Action: resources.DecideOpen, Decision: reject},
	} {
		require.NoError(t, change(in), in.Action)
	}
	fresh = e.Reload(fresh)
	assert.Equal(t, []any{[]string{"one"}, curator.ID, true, resources.Rejected},
		[]any{fresh.Keywords, fresh.Curator.ID, fresh.Urgent, fresh.Selection})
	assert.Equal(t, resources.Accepted, e.Reload(accepted).Selection)
	assert.Len(t, e.Entries(fresh.Object()), 7)
	assert.Len(t, titles(e, t, resources.Filter{Collection: collection}), 2)
	require.NoError(t, change(resources.Bulk{Action: resources.Uncollect, Collection: collection}))
	assert.Empty(t, titles(e, t, resources.Filter{Collection: collection}))
}
