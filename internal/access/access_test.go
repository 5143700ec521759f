package access_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/weburl"
)

func decide(e *apptest.Env, t *testing.T, address string) access.Decision {
	t.Helper()
	longAgo := time.Date(2001, time.September, 3, 0, 0, 0, 0, time.UTC)
	d, err := e.Access.Decide(
		t.Context(), access.Capture{URL: weburl.MustParse(address), At: longAgo},
	)
	require.NoError(t, err)
	assert.Equal(t, d.Reason == access.UnderContract, d.Admits(false), address)
	assert.True(t, d.Admits(true), address)
	return d
}

func TestOnlyAContractInForceOpensAndOnlyWhatItCovers(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	terms := apptest.Terms("")
	terms.Scopes = []contracts.TypedScope{
		{URL: "host.cz"},
		{URL: "host.cz/private", Excluded: true},
		{URL: "prefix.cz/blog"},
		{URL: "page.cz/one?id=1", Kind: weburl.Page},
		{URL: "domain.cz", Kind: weburl.Domain},
		{URL: "shop.domain.cz", Excluded: true},
	}
	terms.Scopes = append(terms.Scopes,
		contracts.TypedScope{URL: "domain.cz/a.html", Kind: weburl.Page, Excluded: true})
	e.Contract(terms)
	e.Contract(apptest.Terms("host.cz/private/press"))
	unsigned := apptest.Terms("draft.cz")
	unsigned.Sign = false
	e.Contract(unsigned)
	e.End(e.Contract(apptest.Terms("ended.cz")))

	for reason, addresses := range map[access.Reason][]string{
		access.UnderContract: {
			"http://host.cz/", "https://WWW.host.cz:443/a/b?c", "http://host.cz/private2",
			"http://prefix.cz/blog", "http://prefix.cz/blog/2024/x", "http://page.cz/one?id=1",
			"http://a.b.domain.cz/", "http://host.cz/private/press/release",
		},
		access.Excluded: {
			"http://host.cz/private", "http://host.cz/PRIVATE/x", "http://host.cz/%70rivate/x",
			"http://host.cz/a/../private/", "http://host.cz//private/x",
			"http://u:p@www.host.cz./private?x",
			"http://host.cz/private%2Fx", "http://shop.domain.cz/",
			"http://shop.domain.cz:8443/", "http://host.cz/private;jsessionid=AB",
			"http://domain.cz:8443/a.html;v=1?utm_source=x",
		},
		access.NoContract: {
			"http://nothost.cz/", "http://host.cz.evil.cz/", "http://sub.host.cz/",
			"http://host.cz:8080/",
			"http://host.cz@evil.cz/", "http://prefix.cz/", "http://prefix.cz/blog2",
			"http://prefix.cz/blog/../secret", "http://page.cz/one?id=2", "http://page.cz/one/two",
			"http://notdomain.cz/", "http://draft.cz/",
		},
		access.Terminated: {"http://ended.cz/"},
	} {
		for _, address := range addresses {
			assert.Equal(t, reason, decide(e, t, address).Reason, address)
		}
	}
}

func TestAContractHoldsOnItsFirstAndLastDayInTheLibrarysTime(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	terms := apptest.Terms("a.cz")
	terms.StartsOn, terms.EndsOn = "2026-06-16", "2026-06-17"
	e.Contract(terms)
	for _, step := range []struct {
		later  time.Duration
		reason access.Reason
	}{
		{12*time.Hour - time.Second, access.NotStarted},
		{time.Second, access.UnderContract},
		{48*time.Hour - time.Second, access.UnderContract},
		{time.Second, access.Expired},
	} {
		e.Clock.Advance(step.later)
		assert.Equal(t, step.reason, decide(e, t, "http://a.cz/").Reason, e.Clock.Now())
	}
}

func TestAnEndedContractDoesNotCloseWhatAnotherOpens(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	standing := e.Contract(apptest.Terms("a.cz"))
	e.End(e.Contract(apptest.Terms("a.cz")))
	assert.Equal(t, standing.Number, decide(e, t, "http://a.cz/").Contract.Number)
}

func TestAnErrorAdmitsNobody(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Contract(apptest.Terms("a.cz"))
	e.Config.Pool.Close()
	d, err := e.Access.Decide(t.Context(), access.Capture{URL: weburl.MustParse("http://a.cz/")})
	require.Error(t, err)
	assert.False(t, d.Admits(true))
}
