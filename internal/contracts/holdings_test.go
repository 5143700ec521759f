package contracts_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/resources"
)

func (o *office) own(publisher string, r resources.Resource) {
	o.t.Helper()
	in := contracts.Ownership{Publisher: publisher, NewPublisher: true, Version: o.Reload(r).Version}
	require.NoError(o.t, o.Contracts.SetPublisher(o.t.Context(), o.officer, r.ID, in))
}

func (o *office) reach(c contracts.Contract) []string {
	o.t.Helper()
	scopes, err := o.Contracts.Reach(o.t.Context(), c)
	require.NoError(o.t, err)
	return addresses(scopes)
}

func TestABlanketContractCoversWhatIsConfirmedAsItsPublishers(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	first, second := o.Accepted("a.cz"), o.Accepted("b.cz")
	terms := apptest.Terms("")
	terms.Blanket, terms.Resource = true, first.ID
	c := o.Contract(terms)
	assert.Equal(t, []string{"a.cz/*"}, o.reach(c))
	assert.Equal(t, []string{"b.cz"}, o.toContact())

	o.own("Publisher", second)
	assert.Equal(t, []string{"a.cz/*", "b.cz/*"}, o.reach(c))
	assert.Empty(t, o.toContact())

	o.own("Another", first)
	o.Edit(second, func(in *resources.Details) { in.URL = "moved.cz" })
	assert.Equal(t, []string{"b.cz/*"}, o.reach(c), "a curator's new seed opens nothing")
}

func TestAnEndedBlanketContractGainsNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	terms := apptest.Terms("")
	terms.Blanket, terms.KeepOpen, terms.Resource = true, true, o.Accepted("a.cz").ID
	terms.EndsOn = o.Clock.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	c := o.Contract(terms)
	o.wait(3)
	o.own("Publisher", o.Accepted("bought.cz"))
	o.own("Another", o.Accepted("merged.cz"))
	other, err := o.Contracts.Publishers(t.Context(), "Another", 0)
	require.NoError(t, err)
	require.NoError(t,
		o.Contracts.MergePublishers(t.Context(), o.officer, c.PublisherID, other.Items[0].ID))
	assert.Equal(t, []string{"a.cz/*"}, o.reach(o.reload(c)))
	covering, err := o.Contracts.Covering(t.Context(), []string{
		"cz,a)/ *", "cz,bought)/ *", "cz,merged)/ *",
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"cz,a)/ *"}, slices.Collect(maps.Keys(covering)))

	endless := contracts.Amending{Terms: o.reload(c).Terms(), Correction: true, Reason: "Misread."}
	endless.EndsOn = ""
	require.NoError(t, o.Contracts.Amend(t.Context(), o.officer, c.ID, endless))
	assert.Len(t, o.reach(o.reload(c)), 3, "in force again, it covers everything")
}

func TestAnExcludedResourceIsStillToBeContacted(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.Accepted("a.cz/blog")
	o.Accepted("a.cz/shop")
	terms := apptest.Terms("a.cz")
	terms.Scopes = append(terms.Scopes, contracts.TypedScope{URL: "a.cz/blog", Excluded: true})
	o.Contract(terms)
	assert.Equal(t, []string{"a.cz/blog"}, o.toContact())
}
