package robots_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/robots"
)

func parse(file string) robots.Rules { return robots.Parse([]byte(file), "bot") }

func TestFilesAreReadAsTheRFCSays(t *testing.T) {
	t.Parallel()
	const all = "User-agent: *\n"
	for name, c := range map[string]struct{ file, allowed, forbidden string }{
		"a prefix":          {all + "Disallow: /a", "/ /A /b/a", "/a /ab /a/b?c"},
		"an empty rule":     {all + "Disallow:", "/ /a", ""},
		"the longest match": {all + "Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c", "/a/b", "/a/b/c"},
		"a tie":             {all + "Disallow: /a\nAllow: /a", "/a", ""},
		"wildcards":         {all + "Disallow: /*/x*.gif$", "/a/x.gif?1 /x.gif", "/a/x.gif.gif"},
		"the root alone":    {all + "Disallow: /\nAllow: /$", "/ /robots.txt", "/a /?q"},
		"literal marks":     {all + "Disallow: /%2a\nDisallow: /a$b", "/x /a", "/* /a$b /a%24b"},
		"percent-encoding":  {all + "Disallow: /č\nDisallow: /%62/c", "/b%2Fc", "/%c4%8d /b/%63"},
		"a query":           {all + "Disallow: /?u=http://a", "/?u=b", "/?u=http%3A%2F%2Fa"},
		"our own group":     {all + "Disallow: /\nUser-agent: BOT/2\nDisallow: /a", "/b", "/a"},
		"our empty group":   {all + "Disallow: /\nUser-agent: bot", "/a", ""},
		"another's group":   {"User-agent: bots\nDisallow: /\nUser-agent: bo\nDisallow: /", "/", ""},
		"a shared group":    {"User-agent: bot\n\nSitemap: /s\nUser-agent: x\nDisallow: /", "", "/"},
		"merged groups": {
			"User-agent: bot\nDisallow: /a\n" + all + "Disallow: /b\nUser-agent: bot\nDisallow: /c",
			"/b", "/a /c",
		},
		"a rule before any group": {"Disallow: /a\n" + all + "Disallow: /b", "/a", "/b"},
		"sloppy text":             {"\ufeffUSER-AGENT :* # x\r\xff\rdisallow:\t/a#b\r\n", "/b", "/a"},
	} {
		rules := parse(c.file)
		for _, path := range strings.Fields(c.allowed) {
			assert.True(t, rules.Allows(path), "%s: %s", name, path)
		}
		for _, path := range strings.Fields(c.forbidden) {
			assert.False(t, rules.Allows(path), "%s: %s", name, path)
		}
	}
}

func TestALineThatTheSizeLimitCutsIsDropped(t *testing.T) {
	t.Parallel()
	const head, cut = "User-agent: *\nDisallow: /a\n", "\nDisallow: /"
	padding := strings.Repeat("#", robots.MaxSize-len(head)-len(cut))
	rules := parse(head + padding + cut + "b\nDisallow: /c")
	assert.False(t, rules.Allows("/a"))
	assert.True(t, rules.Allows("/b"))
	assert.True(t, rules.Allows("/c"))
}

func TestCrawlDelayIsCapped(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]time.Duration{
		"2.5": 2500 * time.Millisecond, "86400": robots.MaxDelay, "Inf": robots.MaxDelay,
		"-1": 0, "NaN": 0, "soon": 0,
	} {
		assert.Equal(t, want, parse("User-agent: *\nCrawl-delay: "+value).Delay, value)
	}
}

func TestAMissingFileAllowsAndAServerErrorForbids(t *testing.T) {
	t.Parallel()
	file := []byte("User-agent: *\nDisallow: /")
	assert.False(t, robots.ForReply(200, file).Allows("/a"))
	assert.True(t, robots.ForReply(403, file).Allows("/a"))
	assert.False(t, robots.ForReply(503, nil).Allows("/a"))
}

func TestTokenIsFoundInAUserAgent(t *testing.T) {
	t.Parallel()
	for _, agent := range []string{"nk-bot", "nk-bot/1 (x)", "Mozilla/5.0 (compatible; nk-bot)"} {
		assert.Equal(t, "nk-bot", robots.Token(agent))
	}
}

func TestManyWildcardsDoNotBacktrack(t *testing.T) {
	t.Parallel()
	rules := parse("User-agent: *\nDisallow: /" + strings.Repeat("*a", 2000) + "*b$")
	assert.True(t, rules.Allows("/"+strings.Repeat("a", 8000)))
}

func TestMatchingAgreesWithRegularExpressions(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`/[ab*]{0,6}\$?`).Draw(t, "pattern")
		path := rapid.StringMatching(`/[ab]{0,8}`).Draw(t, "path")
		model := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*"))
		rules := parse("User-agent: *\nDisallow: " + pattern)
		assert.Equal(t, !model.MatchString(path), rules.Allows(path))
	})
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*%2$\nCrawl-delay: 1e9", "/a?%")
	f.Fuzz(func(t *testing.T, file, path string) {
		rules := parse(file)
		rules.Allows(path)
		assert.True(t, rules.Allows(robots.Path))
		assert.True(t, rules.Delay >= 0 && rules.Delay <= robots.MaxDelay)
	})
}
