package acl_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/format/acl/acltest"
	"github.com/waadmin/waadmin/internal/weburl"
)

// scope reads "host example.cz".
func scope(text string) weburl.Scope {
	kind, address, _ := strings.Cut(text, " ")
	return weburl.Scope{Kind: weburl.ScopeKind(kind), URL: weburl.MustParse("http://" + address)}
}

func grant(text string, exclusions ...string) acl.Grant {
	g := acl.Grant{Name: "grant", Scopes: []weburl.Scope{scope(text)}}
	for _, exclusion := range exclusions {
		g.Exclusions = append(g.Exclusions, scope(exclusion))
	}
	return g
}

func year(y int) *time.Time { return new(time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC)) }

func capture(address string) acltest.Capture {
	return acltest.Capture{URL: weburl.MustParse("http://" + address), At: *year(2020)}
}

func TestABlockClosesItsAliasesAndLongerGrantsButNoNeighbour(t *testing.T) {
	t.Parallel()
	wayback := load(t, acl.Make(
		[]acl.Grant{grant("domain example.cz"), grant("page example.cz/a/blog/1")},
		[]acl.Block{{Scope: scope("prefix example.cz/a/blog")}},
	))
	for _, user := range acltest.Users() {
		for _, rest := range []string{
			"/a/blog", "/a/blog/1", "/a/blog?x", "/a/blog;p", "/a;p/blog", "/;p/a/blog", ":81/a/blog",
		} {
			assert.False(t, wayback.shows(capture("example.cz"+rest), user, "allow"), rest)
		}
		for _, address := range []string{"example.cz/a/blog2", "example.cz/a", "b.example.cz/a/blog"} {
			assert.True(t, wayback.shows(capture(address), user, "block"), address)
		}
	}
}

func TestWithoutRulesOnlyTheReadingRoomSeesAndOnlyTheUsualDomains(t *testing.T) {
	t.Parallel()
	wayback := load(t, acl.Make(nil, nil))
	for address, usual := range map[string]bool{
		"a.cz": true, "a.co.uk": true, "a.co.za": true, "a.com": true, "a.eu": true, "a.io": true,
		"a.czech": false, "a.zzz": false, "localhost": false, "127.0.0.1": false,
	} {
		assert.False(t, wayback.shows(capture(address), "", "allow"), address)
		assert.Equal(t, usual, wayback.shows(capture(address), acl.ReadingRoomUser, "allow"), address)
	}
}

func TestEachLossNamesItsRuleAndCause(t *testing.T) {
	t.Parallel()
	dated, page := grant("host example.cz"), scope("page example.cz/a/b")
	dated.Before = year(2020)
	for cause, c := range map[acl.Cause]struct {
		grant acl.Grant
		block acl.Block
	}{
		acl.Dated:         {grant: dated},
		acl.DomainPort:    {grant: grant("domain example.cz:81")},
		acl.OtherPort:     {grant: grant("host example.cz:81"), block: acl.Block{Scope: page}},
		acl.PathParameter: {grant: grant("prefix example.cz/a;p", "page example.cz/a/b")},
		acl.BareHost:      {grant: grant("host localhost")},
	} {
		want := []acl.Loss{{Name: "grant", Scope: c.grant.Scopes[0], Cause: cause}}
		assert.Equal(t, want, acl.Make([]acl.Grant{c.grant}, []acl.Block{c.block}).Losses)
		assert.Contains(t, acl.Causes(), cause)
	}
	block := acl.Block{Name: "block", Scope: page, From: year(2019), Before: year(2021)}
	file := acl.Make(nil, []acl.Block{block})
	assert.Contains(t, file.Losses, acl.Loss{Name: "block", Scope: page, Cause: acl.SeveralDates})
}

func TestAFailedWriteIsReported(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	_, err := acl.Make(nil, nil).WriteTo(writer)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func BenchmarkAHundredThousandGrants(b *testing.B) {
	for name, format := range map[string]string{
		"apart": "site%d.cz", "on one domain": "example.cz/%d",
	} {
		grants := make([]acl.Grant, 100_000)
		for i := range grants {
			site := fmt.Sprintf(format, i)
			grants[i] = grant("domain "+site, "prefix "+site+"/private")
			grants[i].Before = new(year(2020).Add(time.Duration(i) * time.Second))
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := acl.Make(grants, nil).WriteTo(io.Discard)
				require.NoError(b, err)
			}
		})
	}
}
