package whole_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/resources"
)

func (f fixture) doubtsOfAll() (n int) {
	f.t.Helper()
	const due = "SELECT count(*) FROM publication_doubts WHERE name = '' AND due_on <= $1"
	require.NoError(f.t, f.Config.Pool.QueryRow(f.t.Context(), due, f.Clock.Now()).Scan(&n))
	return n
}

// everydayChanges gives what staff do all day, each for one of the sites.
func (f fixture) everydayChanges(collection int64) []func(r resources.Resource, n int) error {
	ctx, signed := f.t.Context(), map[int64]contracts.Contract{}
	page := func(r resources.Resource) string { return r.Seed.URL.String() + "blog/page" }
	return []func(resources.Resource, int) error{
		func(r resources.Resource, n int) error {
			if c, has := signed[r.ID]; has {
				f.End(c)
				delete(signed, r.ID)
				return nil
			}
			terms := apptest.Terms(r.Seed.URL.String())
			if terms.Publisher = fmt.Sprint("Publisher ", n%2); n%3 == 0 {
				terms.Blanket, terms.Scopes = true, nil
			}
			signed[r.ID] = f.Contract(terms)
			return nil
		},
		func(r resources.Resource, n int) error {
			return f.Contracts.SetPublisher(ctx, f.Admin, r.ID, contracts.Ownership{
				Publisher: fmt.Sprint("Publisher ", n%2), NewPublisher: true, Version: r.Version,
			})
		},
		func(r resources.Resource, n int) error {
			in := r.SeedsEdit()
			in.Seeds[0].URL = fmt.Sprintf("https://%s-%d.cz/", []string{"moved", "x.closed.cz/a"}[n%2], n)
			return f.Resources.EditSeeds(ctx, f.Admin, r.ID, in)
		},
		func(r resources.Resource, _ int) error {
			_, err := f.Resources.Paste(ctx, f.Admin, collection, resources.Paste{Text: page(r)})
			return err
		},
		func(r resources.Resource, n int) error {
			action := []resources.Action{resources.Collect, resources.Uncollect}[n%2]
			in := resources.Bulk{Action: action, Collection: collection}
			return f.Resources.ChangeAll(ctx, f.Admin, []int64{r.ID}, in)
		},
		func(r resources.Resource, _ int) error {
			// It takes the collection's page away from the wider resource.
			if known, _ := f.Resources.Named(ctx, r.Seed.URL.String()+"blog/"); known.ID == 0 {
				f.Nominated(r.Seed.URL.String() + "blog/")
			}
			return nil
		},
	}
}

func TestAnEverydayChangeDoubtsOnlyItsOwnRecordsAndMissesNone(t *testing.T) {
	f, random := setup(t), rand.New(rand.NewPCG(1, 1))
	var sites []resources.Resource
	for _, address := range []string{"a.cz", "b.cz", "c.cz"} {
		sites = append(sites, resources.Resource{ID: f.site(address, published).Of.ID})
	}
	collection := f.collection("Floods", 0)
	f.Describe(collection, published)
	f.TakeDown(access.Order{URL: "closed.cz", Scope: "domain"})
	changes, moved := f.everydayChanges(collection.ID), 0
	for n := range 80 {
		which := random.IntN(len(changes))
		moved += len(f.changedBy(func() {
			require.NoError(t, changes[which](f.Reload(sites[random.IntN(len(sites))]), n))
			require.Zero(t, f.doubtsOfAll(), "change %d", which)
		}))
		require.Empty(t, f.changedBy(func() {
			const doubtAll = "INSERT INTO publication_doubts (matter) VALUES ('facts')"
			_, err := f.Config.Pool.Exec(t.Context(), doubtAll)
			require.NoError(t, err)
		}), "change %d", which)
	}
	assert.Greater(t, moved, 10)
}

func TestAStoredFileDoubtsOnlyRecordsUnderATakedownForAPeriod(t *testing.T) {
	f := setup(t)
	old := f.site("old.cz", published)
	f.site("new.cz", published)
	f.TakeDown(access.Order{URL: "old.cz", Until: "2015-01-01"})
	f.TakeDown(access.Order{URL: "new.cz/page"})
	f.headers("")
	f.captured("http://new.cz/", "2020-01-01")
	var names []string
	const due = "SELECT array_agg(name) FROM publication_doubts WHERE due_on <= $1"
	require.NoError(t, f.Config.Pool.QueryRow(t.Context(), due, f.Clock.Now()).Scan(&names))
	assert.Equal(t, []string{old.Name()}, names)
}
