package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

func twoSites() contracts.Terms {
	in := draft("")
	in.Scopes = []contracts.TypedScope{
		{URL: "a.cz/blog"},
		{URL: "b.cz"},
		{URL: "a.cz/blog/2020/private", Excluded: true},
		{URL: "b.cz/shop", Excluded: true},
	}
	return in
}

func TestAPublisherNarrowsTheScopes(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(twoSites())
	o.agree(token, func(in *contracts.Answer) {
		in.Scopes = []contracts.Narrowing{
			{Keep: true, URL: "a.cz/blog/2020"}, {}, {Keep: true, URL: "never-offered.cz"},
		}
		in.Exclusions = "/blog/2020/photos\n"
	})
	c = o.reload(c)
	assert.Equal(t, []string{"a.cz/blog/2020/*"}, addresses(c.Scopes))
	assert.Equal(t,
		[]string{"a.cz/blog/2020/private/*", "a.cz/blog/2020/photos/*"}, addresses(c.Exclusions))
	assert.Contains(t, o.consent(c).Text, "a.cz/blog/2020/photos")
	assert.Contains(t, o.letter().Body, "a.cz/blog/2020/photos", "the receipt names what is left out")
	assert.NotContains(t, o.consent(c).Text, "b.cz")
}

func TestAnAnswerNeverWidensTheOffer(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(twoSites())
	refused := func(change func(*contracts.Answer)) map[string]string {
		t.Helper()
		return apptest.Problems(t, o.Contracts.Answer(t.Context(), token, o.answer(token, change)))
	}
	for _, url := range []string{
		"a.cz", "a.cz/blogs", "a.cz/blog/../shop", "a.cz/blog/%2e%2e/shop", "sub.a.cz/blog",
		"a.cz.other.cz/blog", "a.cz@other.cz/blog", "b.cz", "", "not an address",
		"a.cz/blog/2020;x/private",
	} {
		problems := refused(func(in *contracts.Answer) { in.Scopes[0].URL = url })
		assert.Contains(t, problems, "scopes[0].url", url)
	}
	assert.Equal(t, map[string]string{fault.Whole: "nothing_left"},
		refused(func(in *contracts.Answer) { in.Scopes = nil }))
	assert.Equal(t, map[string]string{"exclusions": "excluded_outside"},
		refused(func(in *contracts.Answer) { in.Exclusions = "c.cz/x" }))
	assert.Equal(t, map[string]string{"entitled": "not_entitled", "name": "required"},
		refused(func(in *contracts.Answer) { in.Entitled, in.Name = false, "" }))
	assert.Equal(t, c, o.reload(c))
}

func TestANarrowedBlanketContractIsNoLongerOne(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.own("Publisher", o.Accepted("a.cz"))
	o.own("Publisher", o.Accepted("b.cz"))
	terms := draft("")
	terms.Blanket = true
	whole, wholeToken := o.asked(terms)
	part, partToken := o.asked(terms)
	o.agree(wholeToken)
	o.agree(partToken, func(in *contracts.Answer) { in.Scopes[1].Keep = false })

	assert.True(t, o.reload(whole).Blanket)
	assert.False(t, o.reload(part).Blanket)
	assert.Equal(t, []string{"a.cz/*"}, o.reach(o.reload(part)))
}

func TestADomainIsNarrowedToItsOwnHost(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	terms := draft("")
	terms.Scopes = []contracts.TypedScope{{URL: "a.cz", Kind: weburl.Domain}}
	c, token := o.asked(terms)
	o.agree(token, func(in *contracts.Answer) { in.Scopes[0].URL = "www.a.cz" })
	assert.Equal(t, weburl.Host, o.reload(c).Scopes[0].Kind)
}
