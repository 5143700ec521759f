package weburl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/weburl"
)

const session = "0123456789abcdefABCDEF0123456789"

func TestKeyIsTheOneThatPywbMakes(t *testing.T) {
	t.Parallel()
	for address, key := range map[string]string{
		"http://example.cz":                                  "cz,example)/",
		"https://WWW.Example.CZ:443/Blog/":                   "cz,example)/blog",
		"http://www2.a.example.cz:8080/":                     "cz,example,a:8080)/",
		"http://www.www.example.cz/":                         "cz,example,www)/",
		"http://wwwx.example.cz/":                            "cz,example,wwwx)/",
		"http://example.cz:443/":                             "cz,example:443)/",
		"http://user:secret@example.cz./#top":                "cz,example)/",
		"http://example.cz//a//b/./c/../":                    "cz,example)/a/b",
		"http://example.cz/a%2F..%2Fb":                       "cz,example)/b",
		"http://example.cz/%2541%20%23%25":                   "cz,example)/a%20%23%25",
		"http://example.cz/čaj?q=ž":                          "cz,example)/%c4%8daj?q=%c5%be",
		"http://háčky.cz/":                                   "cz,xn--hky-ela4t)/",
		"http://example.cz/?":                                "cz,example)/",
		"http://example.cz/x/?b=2&a-b=1&a=&A":                "cz,example)/x?a&a=&a-b=1&b=2",
		"http://example.cz/?PHPSESSID=" + session:            "cz,example)/",
		"http://example.cz/?sid=" + session + "&a":           "cz,example)/?a",
		"http://example.cz/?cfid=1&cftoken=2&a":              "cz,example)/?a",
		"http://example.cz/(S(" + session[:24] + "))/a.aspx": "cz,example)/a.aspx",
		"http://127.0.0.1:8080/":                             "1,0,0,127:8080)/",
		"http://[2001:DB8::1]/":                              "2001:db8::1)/",
	} {
		assert.Equal(t, key, weburl.MustParse(address).Key(), address)
		assert.Equal(t, key, weburl.TargetKey(address), address)
	}
}

func TestTargetKeyTakesWhatArchiveFilesHold(t *testing.T) {
	t.Parallel()
	for target, key := range map[string]string{
		"":                               "-",
		"dns:www.Example.cz":             "dns:www.example.cz",
		"urn:X-crawler:log":              "urn:x-crawler:log",
		"metadata://example.cz/LOG.txt":  "cz,example)/log.txt",
		"filedesc://Old.arc":             "filedesc://Old.arc",
		" example.cz/a b\n":              "cz,example)/a%20b",
		"http:/example.cz/a":             "cz,example)/a",
		"http://https://example.cz:443/": "cz,example)/",
		"http://example.cz?a=1":          "cz,example)/?a=1",
		"http://example.cz/../a":         "cz,example)/../a",
		"http://example.cz/\xe8aj\x00":   "cz,example)/%e8aj%00",
		"http://127.1/":                  "1,0,0,127)/",
		"http://example.cz:port/a b":     "http://example.cz:port/a%20b",
	} {
		assert.Equal(t, key, weburl.TargetKey(target), "%q", target)
	}
}

func TestBytesThatAreNotUTF8SurviveParsing(t *testing.T) {
	t.Parallel()
	u := weburl.MustParse(weburl.EscapeInvalid("http://example.cz/\xe8aj?\x9e"))
	assert.Equal(t, "http://example.cz/%E8aj?%9E", u.String())
}

func TestEscapesOfAnyDepthAreUndone(t *testing.T) {
	t.Parallel()
	target := "http://example.cz/%" + strings.Repeat("25", 400_000) + "41"
	assert.Equal(t, "cz,example)/a", weburl.TargetKey(target))
}

func FuzzKey(f *testing.F) {
	f.Add("http://user@WWW.example.cz.:80/a/../%2541/?b&a#c")
	f.Add("https://[::1]:8443//x%3Fy")
	f.Add("dns:háčky.cz")
	f.Fuzz(func(t *testing.T, text string) {
		require.Regexp(t, `^[!-~]+$`, weburl.TargetKey(text))
		u, err := weburl.Parse(text)
		if err != nil {
			return
		}
		again, err := weburl.Parse(u.String())
		require.NoError(t, err)
		require.Equal(t, u, again, "the normal form parses to itself")
		require.Equal(t, weburl.TargetKey(u.String()), u.Key())
		if len(u.Key()) >= weburl.MaxTypedLength {
			return
		}
		for _, kind := range weburl.ScopeKinds() {
			require.True(t, weburl.Scope{Kind: kind, URL: u}.Covers(u), kind)
		}
	})
}
