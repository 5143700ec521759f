package native_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
)

func TestNoResultHoldsAProfilesToken(t *testing.T) {
	const token = "K7Q2M9X4B8N1V5C3"
	r := setup(t)
	s := r.serve(pages{
		"/a/": "-> /a/home?t=" + token, "/a/home": `<a href="/a/?PHPSESSID=` + token + `">back</a>`,
		"/b/": "-> /b/gone?t=" + token,
	})
	r.job.Profile = &crawl.Profile{
		Sites: []string{"127.0.0.1"},
		State: crawl.State{Cookies: []crawl.Cookie{
			{Name: "session", Value: token, Domain: "127.0.0.1", Path: "/"},
		}},
	}
	result := r.crawl(s.URL+"/a/", s.URL+"/b/")

	require.NotEmpty(t, result.Traps)
	require.Equal(t, []crawl.Stop{crawl.Finished, crawl.SeedError}, r.stops())
	assert.NotContains(t, fmt.Sprint(r.results), token)
	assert.Contains(t, r.archive, "WARC-Target-URI: "+result.Landing.String()+"\r\n")
}
