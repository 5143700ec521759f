package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

func (o *office) queue(q contracts.Queue) []string {
	o.t.Helper()
	page, err := o.Contracts.List(o.t.Context(), contracts.Filter{Queue: q}, 0)
	require.NoError(o.t, err)
	return postgres.Map(page.Items, func(c contracts.Contract) string { return c.Scopes[0].String() })
}

func (o *office) toContact() []string {
	o.t.Helper()
	page, err := o.Contracts.Waiting(o.t.Context(), 0)
	require.NoError(o.t, err)
	return postgres.Map(page.Items, func(r resources.Resource) string { return r.Title })
}

func TestAResourceGoesFromToContactThroughWaitingToNoAnswer(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.Accepted("silent.cz")
	assert.Equal(t, []string{"silent.cz"}, o.toContact())
	o.asked(draft("silent.cz"))
	assert.Empty(t, o.toContact())

	talking, _ := o.asked(draft("talking.cz"))
	o.note(talking, contracts.Noting{Kind: contracts.Reply, Contract: talking.ID})
	o.smtp.Refuse("gone@publisher.example")
	o.ask(o.Contract(draft("gone.cz")), func(in *contracts.Asking) {
		in.Email = "gone@publisher.example"
	})
	o.deliver()
	o.wait(55)
	assert.Equal(t, []string{"talking.cz/*", "silent.cz/*"}, o.queue(contracts.Awaited))
	assert.Equal(t, []string{"gone.cz/*"}, o.queue(contracts.Unanswered))
	o.wait(1)
	assert.Equal(t, []string{"talking.cz/*"}, o.queue(contracts.Awaited))
	assert.Equal(t, []string{"gone.cz/*", "silent.cz/*"}, o.queue(contracts.Unanswered))
}

func TestEndingSoonAreThoseWithin90DaysThatNothingFollows(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	ending := func(url, day string) contracts.Contract {
		in := apptest.Terms(url)
		in.EndsOn = day
		return o.Contract(in)
	}
	ending("yesterday.cz", "2026-06-14")
	ending("today.cz", "2026-06-15")
	ending("day90.cz", "2026-09-13")
	ending("day91.cz", "2026-09-14")
	ending("never.cz", "")
	o.End(ending("terminated.cz", "2026-07-01"))
	renewal := ending("renewed.cz", "2026-07-01").Successor()
	renewal.Sign, renewal.SignedOn = true, "2026-06-15"
	o.Contract(renewal)
	assert.Equal(t, []string{"day90.cz/*", "today.cz/*"}, o.queue(contracts.EndingSoon))
}

func TestTheFunnelCountsHowFarEachYearsContractsCame(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.Contract(draft("draft.cz"))
	o.asked(draft("silent.cz"))
	talking, _ := o.asked(draft("talking.cz"))
	o.note(talking, contracts.Noting{Kind: contracts.Reply, Contract: talking.ID})
	declined, _ := o.asked(draft("declined.cz"))
	o.End(declined)
	_, token := o.asked(draft("signed.cz"))
	o.agree(token)
	o.Contract(licensed("free.cz", "CC BY", "4.0"))
	o.wait(365)
	o.Contract(draft("later.cz"))

	years, err := o.Contracts.Funnel(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []contracts.FunnelYear{
		{Year: 2027, Drafted: 1},
		{Year: 2026, Drafted: 5, Offered: 4, Answered: 3, Signed: 1},
	}, years)
}

func TestAContractIsFoundByAnAddressAsItWasCopied(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	c := e.Contract(apptest.Terms("example.cz"))
	e.Contract(apptest.Terms("other.cz"))
	page, err := e.Contracts.List(t.Context(), contracts.Filter{Query: "https://www.example.cz/"}, 0)
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	assert.Equal(t, []int64{c.ID, 1}, []int64{page.Items[0].ID, page.Total})
}
