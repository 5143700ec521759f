package weburl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/weburl"
)

func scope(t require.TestingT, kind weburl.ScopeKind, address string) weburl.Scope {
	s, err := weburl.NewScope(kind, weburl.MustParse(address))
	require.NoError(t, err)
	return s
}

func TestScopesEndAtLabelAndSegmentBoundaries(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		kind         weburl.ScopeKind
		url, in, out string
	}{
		{
			weburl.Page, "a.cz/p?x=1&y=2",
			"a.cz/p?y=2&x=1 a.cz/P/?x=1&y=2",
			"a.cz/p a.cz/p?x=1 a.cz/p/q?x=1&y=2 a.cz/p?x=1&y=22",
		},
		{weburl.Page, "a.cz/blog/*", "a.cz/blog/%2A", "a.cz/blog/x a.cz/blog/%20*"},
		{
			weburl.Prefix, "a.cz/blog",
			"a.cz/blog a.cz/blog/ a.cz/blog?p=1 a.cz/blog/x/y a.cz/x/../blog/y",
			"a.cz/ a.cz/blog2 a.cz/blog.html a.cz/blog;x a.cz/x/blog a.cz/?/blog/ a.cz/blog/../x " +
				"a.cz/blog/%2e%2e/x a.cz/blog/..%2Fx a.cz/blog/%252e%252e/x b.a.cz/blog a.cz:81/blog",
		},
		{
			weburl.Host, "a.cz/ignored",
			"a.cz www.a.cz/x www3.a.cz",
			"b.a.cz nota.cz a.cz.b.cz a.czx cz a.cz:8080 a.cz@b.cz b.cz/a.cz b.cz/)/ b.cz#@a.cz",
		},
		{
			weburl.Domain, "a.cz",
			"a.cz b.a.cz c.b.a.cz:8080/x www.www.a.cz",
			"nota.cz a-b.cz a.cz.b.cz a.com cz b.cz/?a.cz",
		},
		{weburl.Domain, "b.a.cz", "c.b.a.cz", "a.cz bb.a.cz c.a.cz"},
		{weburl.Domain, "a.cz:8080", "a.cz:8080 b.a.cz:8080", "a.cz a.cz:808 a.cz:8081"},
		{
			weburl.Host, "127.0.0.1:8080",
			"127.0.0.1:8080/x 127.1:8080 2130706433:8080 0x7f.0.0.1:8080",
			"127.0.0.1 127.0.0.1:808 127.0.0.11:8080 1.0.0.127:8080",
		},
		{weburl.Domain, "10.0.0.1", "10.0.0.1:81", "110.0.0.1 10.0.0.10 11.0.0.1"},
		{weburl.Host, "[2001:db8::1]", "[2001:DB8:0::0:1]/x", "[2001:db8::1]:81 [2001:db8::11]"},
		{weburl.Domain, "[::1]", "[::1]:8080", "[::1:8080] [::11]"},
	} {
		s := scope(t, test.kind, "http://"+test.url)
		for address := range strings.FieldsSeq(test.in) {
			assert.True(t, s.Covers(weburl.MustParse("http://"+address)), "%v: %s", s, address)
		}
		for address := range strings.FieldsSeq(test.out) {
			assert.False(t, s.Covers(weburl.MustParse("http://"+address)), "%v: %s", s, address)
		}
	}
}

func TestNoSpellingEscapesAScope(t *testing.T) {
	t.Parallel()
	spellings := []string{
		"http://háčky.cz/čaj/a", "https://HÁČKY.CZ:443/%C4%8DAJ/A", "http://www.háčky.cz:80/čaj/a/",
		"http://xn--hky-ela4t.cz./%c4%8daj/%61", "http://u:p@háčky。cz//čaj/./b/../a#x",
		`http:\\h%C3%A1%C4%8Dky.cz\čaj%2F%2561?`, "http://ha\u0301čky.cz/čaj/\ta",
	}
	for _, kind := range weburl.ScopeKinds() {
		for _, one := range spellings {
			for _, other := range spellings {
				assert.True(t, scope(t, kind, one).Covers(weburl.MustParse(other)),
					"%s %s: %s", kind, one, other)
			}
		}
	}
}

func TestAScopeWithoutAKindIsAHostOrAPrefix(t *testing.T) {
	t.Parallel()
	assert.Equal(t, weburl.Host, scope(t, "", "http://a.cz").Kind)
	assert.Equal(t, weburl.Prefix, scope(t, "", "http://a.cz/blog").Kind)
}

func TestAnUnknownKindIsRefusedAndCoversNothing(t *testing.T) {
	t.Parallel()
	u := weburl.MustParse("http://a.cz")
	_, err := weburl.NewScope("site", u)
	assert.ErrorIs(t, err, weburl.ErrScopeKind)
	assert.False(t, weburl.Scope{Kind: "site", URL: u}.Covers(u))
	assert.False(t, weburl.Scope{Kind: weburl.Domain}.Covers(u))
}

func TestAPublicSuffixIsNoDomainScope(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"cz", "cz.", "www.cz", "co.uk", "github.io", "cz:8080"} {
		_, err := weburl.NewScope(weburl.Domain, weburl.MustParse("http://"+host))
		assert.ErrorIs(t, err, weburl.ErrPublicSuffix, host)
	}
}

func TestACrawlFromAPageCoversItsFolder(t *testing.T) {
	t.Parallel()
	around := scope(t, weburl.Prefix, "http://a.cz/docs/index.html?x").Around()
	assert.True(t, around.Covers(weburl.MustParse("http://a.cz/docs/other.html")))
	assert.False(t, around.Covers(weburl.MustParse("http://a.cz/other.html")))

	folder := scope(t, weburl.Prefix, "http://a.cz/docs/3.11")
	assert.Equal(t, folder, folder.Around())
}
