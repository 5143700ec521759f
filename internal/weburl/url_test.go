package weburl_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/weburl"
)

func TestParseGivesTheNormalForm(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		" HTTP://u:p@Example.CZ:80#top": "http://example.cz/",
		"https://www.háčky.cz/A b?":     "https://www.xn--hky-ela4t.cz/A%20b?",
		`http:\\example.cz\a\..\b`:      "http://example.cz/b",
		"http://0x7f.1:8080":            "http://127.0.0.1:8080/",
	} {
		assert.Equal(t, want, weburl.MustParse(text).String())
	}
}

func TestParseSaysWhyItRefuses(t *testing.T) {
	t.Parallel()
	for text, cause := range map[string]error{
		"example.cz":            weburl.ErrSyntax,
		"http://a.cz:99999/":    weburl.ErrSyntax,
		"http://cz,example/":    weburl.ErrSyntax,
		"http://a).example.cz/": weburl.ErrSyntax,
		"http://example..cz/":   weburl.ErrSyntax,
		"http://./":             weburl.ErrSyntax,
		"ftp://example.cz/":     weburl.ErrScheme,
		"javascript:alert(1)":   weburl.ErrScheme,
		"http://a.cz/" + strings.Repeat("č", weburl.MaxLength/4): weburl.ErrTooLong,
	} {
		_, err := weburl.Parse(text)
		assert.ErrorIs(t, err, cause, "%.40s", text)
	}
}

func TestResolveFollowsALink(t *testing.T) {
	t.Parallel()
	page := weburl.MustParse("https://a.cz/x/y?q")
	for link, want := range map[string]string{
		"z":        "https://a.cz/x/z",
		"../../z":  "https://a.cz/z",
		"//b.cz":   "https://b.cz/",
		"?r":       "https://a.cz/x/y?r",
		"#section": "https://a.cz/x/y?q",
	} {
		u, err := page.Resolve(link)
		require.NoError(t, err)
		assert.Equal(t, want, u.String())
	}
}

func TestParseTypedAddsTheSchemeButTakesNoStrayWord(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\ufeff example.cz/blog\u00a0": "http://example.cz/blog",
		"localhost:8080":               "http://localhost:8080/",
		"127.0.0.1:81/x":               "http://127.0.0.1:81/x",
		"https://háčky.cz":             "https://xn--hky-ela4t.cz/",
	} {
		u, err := weburl.ParseTyped(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, u.String())
	}
	for _, text := range []string{
		"", "word", "2024", "1.5", "jan@example.cz", "mailto:jan@example.cz", "a b.cz", "a.cz/\xff",
		"a.cz/" + strings.Repeat("x", weburl.MaxTypedLength),
	} {
		_, err := weburl.ParseTyped(text)
		assert.Error(t, err, "%.40q", text)
	}
}

func TestSiteIsTheRegisteredDomain(t *testing.T) {
	t.Parallel()
	for host, site := range map[string]string{
		"a.b.example.co.uk.": "example.co.uk", "localhost:81": "localhost", "10.0.0.1": "10.0.0.1",
	} {
		assert.Equal(t, site, weburl.MustParse("http://"+host).Site())
	}
}

func TestAddressesSurviveJSON(t *testing.T) {
	t.Parallel()
	want := []weburl.URL{weburl.MustParse("https://a.cz:81/č?"), {}}
	text, err := json.Marshal(want)
	require.NoError(t, err)
	var got []weburl.URL
	require.NoError(t, json.Unmarshal(text, &got))
	assert.Equal(t, want, got)
}

func TestDisplayShowsLettersButNothingHidden(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "háčky.cz/čaj", weburl.MustParse("https://háčky.cz/čaj").Display())
	assert.Equal(t, "a.cz/%E2%80%AE", weburl.MustParse("http://a.cz/\u202e").Display())
}

func TestAHostIsSpeltForDialersAndResolvers(t *testing.T) {
	t.Parallel()
	for address, want := range map[string][2]string{
		"http://example.cz":  {"example.cz:80", "example.cz"},
		"https://example.cz": {"example.cz:443", "example.cz"},
		"https://[::1]:8443": {"[::1]:8443", "::1"},
	} {
		u := weburl.MustParse(address)
		assert.Equal(t, want, [2]string{u.HostPort(), u.BareHost()})
	}
}
