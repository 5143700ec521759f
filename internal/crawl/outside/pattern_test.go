package outside_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/weburl"
)

func FuzzAPortableExpressionMatchesTheSameAddresses(f *testing.F) {
	for _, expression := range []string{
		`(?i)\.(iso|ZIP)$`, `^https?://a\.cz/[^/]{2,3}\b`, `#\{6*7}|<&>`, `č|a+?`,
	} {
		for _, address := range []string{"http://a.cz/xy/A.Iso", "http://b.cz/#{7}<&>"} {
			f.Add(expression, address)
		}
	}
	f.Fuzz(func(t *testing.T, expression, address string) {
		own, err := regexp.Compile(expression)
		isOdd := func(r rune) bool { return r <= ' ' || r > '~' }
		if err != nil || strings.ContainsFunc(address, isOdd) {
			return
		}
		portable := outside.Portable(expression)
		assert.NotRegexp(t, `[<>&"']|[#$]\{`, portable)
		if theirs, err := regexp.Compile(portable); err == nil { // Go limits the nesting.
			assert.Equal(t, own.MatchString(address), theirs.MatchString(address), portable)
		}
	})
}

func TestAScopesExpressionMatchesWhatTheScopeCovers(t *testing.T) {
	t.Parallel()
	var addresses []weburl.URL
	for _, host := range []string{
		"http://a.cz", "https://www.a.cz", "http://x.a.cz", "http://xa.cz", "http://a.cz:81",
		"http://a.cz.x.cz",
	} {
		for _, path := range strings.Fields("/ /blog /blog/ /blog/x /blog2 /blog?p=1 /BLOG/x /b.og") {
			addresses = append(addresses, weburl.MustParse(host+path))
		}
	}
	for _, kind := range weburl.ScopeKinds() {
		for _, seed := range addresses {
			scope, err := weburl.NewScope(kind, seed)
			require.NoError(t, err)
			expression := regexp.MustCompile(outside.Portable(scope.Expression()))
			for _, u := range addresses {
				require.Equal(t, scope.Covers(u), expression.MatchString(u.String()), "%v %s", scope, u)
			}
		}
	}
}
