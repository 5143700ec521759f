package reader_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/views/ui"
)

// way is one way out of the archive. It gives all that came back for a site's page.
type way func(c *apptest.Client, at ui.Sites, site string) apptest.Reply

func get(path string, header ...string) way {
	return func(c *apptest.Client, at ui.Sites, site string) apptest.Reply {
		if len(header) > 0 {
			c.Header.Set(header[0], header[1])
			defer c.Header.Del(header[0])
		}
		return c.Follow(at.Replay + strings.ReplaceAll(path, "SITE", site))
	}
}

// waysToContent give the secret, or else 403 or 451.
func waysToContent(t *testing.T) map[string]way {
	ways := map[string]way{
		"TimeGate":       get("/web/http://SITE/", "Accept-Datetime", "Wed, 01 May 2024 10:00:00 GMT"),
		"other spelling": get("/web/2024/HTTPS://WWW.SITE/a/.."),
		"range":          get("/web/2024/http://SITE/film", "Range", "bytes=1-"),
		"revisit":        get("/web/2024/http://SITE/again"),
		"redirect":       get("/web/2024/http://public.example/to/SITE"),
		"cache buster":   get("/web/2024oe_/http://SITE/?_=1714557600999"),
		"citation":       get("/_wa/cite/web/2024/http://SITE/"),
		"Referer": func(c *apptest.Client, at ui.Sites, site string) apptest.Reply {
			return get("/film", "Referer", at.Replay+"/web/2024/http://"+site+"/")(c, at, site)
		},
		"public Referer": func(c *apptest.Client, at ui.Sites, site string) apptest.Reply {
			return get(
				"/web/2024im_/http://SITE/film", "Referer", at.Replay+"/web/2024/http://public.example/",
			)(c, at, site)
		},
		"POST": func(c *apptest.Client, at ui.Sites, site string) apptest.Reply {
			return c.Post(at.Replay+"/web/2024/http://"+site+"/form", url.Values{"sent": {"secret"}})
		},
		"embed": get("/web/2024im_/http://cdn.example/SITE.png"),
	}
	for _, modifier := range []string{"", "id_", "im_", "js_", "cs_", "if_", "mp_", "oe_"} {
		ways["modifier "+modifier] = get("/web/2024" + modifier + "/http://SITE/")
	}
	for _, scheme := range []string{"http", "https"} {
		ways["proxy "+scheme] = func(_ *apptest.Client, at ui.Sites, site string) apptest.Reply {
			return apptest.ProxyClient(t, at).Get(scheme + "://" + site + "/")
		}
	}
	return ways
}

func threeSites(t *testing.T) (*apptest.Env, map[string]int64) {
	e, ids := apptest.New(t), map[string]int64{}
	var records []string
	for _, site := range []string{"public.example", "closed.example", "blocked.example"} {
		home, page := "http://"+site+"/", "<title>secret-"+site+"</title>findable secret-"+site
		records = append(records,
			warctest.Page(home, page), warctest.Revisit(home+"again", home, page),
			warctest.Reply(home+"film", "video/mp4", " secret-"+site),
			warctest.Post(
				home+"form", "application/x-www-form-urlencoded", "sent=secret", "secret-"+site,
			),
			warctest.Record("response", "http://public.example/to/"+site,
				warctest.HTTP("HTTP/1.1 302 Found", "", "Location: "+home)),
			warctest.Reply("http://cdn.example/"+site+".png", "image/png", "secret-"+site),
			warctest.Via("http://cdn.example/"+site+".png", home, "E"))
		r := e.Accepted(home)
		e.Catalogue(r, dublincore.Published)
		require.NoError(t, e.Resources.SetThumbnail(t.Context(), e.Admin, r.ID, apptest.Picture(t)))
		ids[site] = r.ID
	}
	e.Archived(records...)
	e.Contract(apptest.Terms("public.example"))
	e.Contract(apptest.Terms("blocked.example"))
	e.TakeDown(access.Order{URL: "blocked.example"})
	require.NoError(
		t, e.Search.Configure(t.Context(), e.Admin, search.Settings{Everything: true, Version: 1}),
	)
	e.IndexTexts()
	return e, ids
}

func TestEveryWayOutAsksTheAccessFunction(t *testing.T) {
	t.Parallel()
	e, ids := threeSites(t)
	outside := e.StartSites(app.Exposure{})
	inside := e.StartSites(
		app.Exposure{ReadingRoom: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}},
	)
	for _, test := range []struct {
		name, site string
		at         ui.Sites
		refusal    int
	}{
		{"public from outside", "public.example", outside, 0},
		{"public from inside", "public.example", inside, 0},
		{"closed from outside", "closed.example", outside, http.StatusForbidden},
		{"closed from inside", "closed.example", inside, 0},
		{"blocked from outside", "blocked.example", outside, http.StatusUnavailableForLegalReasons},
		{"blocked from inside", "blocked.example", inside, http.StatusUnavailableForLegalReasons},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			client, secret := apptest.NewClient(t), "secret-"+test.site
			open, exists := test.refusal == 0, test.refusal != http.StatusUnavailableForLegalReasons
			for name, try := range waysToContent(t) {
				reply := try(client, test.at, test.site)
				assert.Equal(t, open, strings.Contains(reply.Body, secret), name)
				assert.Equal(t, "private, no-store", reply.Header.Get("Cache-Control"), name)
				assert.True(
					t, reply.Status == test.refusal || open && reply.Status < 300, "%s: %d", name,
					reply.Status,
				)
			}
			for _, path := range []string{
				"/web/*/SITE", "/web/*/SITE/*", "/web/*/*.SITE", "/web/timemap/link/http://SITE/",
				"/web/timemap/json/http://SITE/", "/cdx?url=SITE", "/cdx?url=*.SITE",
				"/web/2024/SITE/nothing",
			} {
				body := get(path)(client, test.at, test.site).Body
				assert.Equal(
					t, exists,
					strings.Contains(body, "20240501100000") || strings.Contains(
						body, "20241231235959/http://"+test.site,
					),
					path,
				)
				assert.True(t, open || !regexp.MustCompile("secret|digest").MatchString(body), path)
			}
			digests := get("/cdx?url=SITE&filter=~digest:.")(client, test.at, test.site)
			assert.Equal(t, open, digests.Body != "", "a filter on the digest")

			found := client.Get(test.at.Portal + "/search?q=findable&site=" + test.site).Body
			assert.Equal(t, open, strings.Contains(found, secret), "search")
			assert.Equal(t, open, strings.Contains(found, "on 1 site"), "its count")
			picture := client.Get(
				fmt.Sprintf("%s/resources/%d/thumbnail", test.at.Portal, ids[test.site]),
			)
			assert.Equal(t, open, picture.Status == http.StatusOK, "thumbnail")
		})
	}
	staff := e.SignedIn(outside, accounts.Viewer).Get(outside.Staff + "/texts?q=findable").Body
	assert.Contains(t, staff, "secret-closed")
	assert.NotContains(t, staff, "blocked.example")
}
