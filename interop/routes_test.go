//go:build interop

package interop

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
)

// noPage matches the GET routes that only redirect, or that give a file or a part of a page
// which the sample archive has no link to. Every other route must be reached.
var noPage = regexp.MustCompile(`^\w+ /_wa/(static/\*|prefer|logo|preview|portal|.*\.js)$` +
	`|^staff (/preview|/resources/queue|/results/:id/next|/remote/:token/frame)$` +
	`|^staff .*(/files/:file|/picture|/pictures/:id|/rejected)$` +
	`|^staff /remote/:token$` + // It closes when idle, so the test opens it by itself.
	`|^staff (/metrics|/wasapi/\*|.*/sso|.*/sso/callback)$` +
	`|^portal .*(/thumbnail|/sitemaps/:part)$` +
	`|^portal /((cs|en)(/.*)?|certifikat|files/vydavatele/.*)$` + // Seeder's old addresses.
	`|^replay (/\*|/favicon.ico|/cdx|/web/timemap/.*)$`)

// route is a GET route, with what a walk has found of it.
type route struct {
	// name is the site's and the path pattern.
	name    string
	pattern *regexp.Regexp
	asked   int
	reached bool
}

var parameter = regexp.MustCompile(`:\w+`)

// routesOf gives the routes in the order in which the routers prefer them.
func routesOf(d apptest.Demo) (routes []*route) {
	staff, portal, replay := d.Routers(app.Exposure{Sites: d.At})
	add := func(site, origin string, router *web.Router) {
		for r := range router.Routes() {
			if r.Method == http.MethodGet {
				path := parameter.ReplaceAllString(regexp.QuoteMeta(r.Path), `[^/?]+`)
				whole := regexp.MustCompile("^" + origin + strings.ReplaceAll(path, `\*`, ".*") + `(\?|$)`)
				routes = append(routes, &route{name: site + " " + r.Path, pattern: whole})
			}
		}
	}
	add("staff", d.At.Staff, staff)
	add("portal", d.At.Portal, portal)
	add("replay", d.At.Replay, replay)
	last := strings.NewReplacer(":", "}", "*", "~")
	slices.SortFunc(routes, func(a, b *route) int {
		return strings.Compare(last.Replace(a.name), last.Replace(b.name))
	})
	return routes
}

// withoutParameters gives the addresses that need no link to be found.
func withoutParameters(d apptest.Demo, routes []*route) (addresses []string) {
	at := d.At
	origins := strings.NewReplacer("staff ", at.Staff, "portal ", at.Portal, "replay ", at.Replay)
	for _, r := range routes {
		if !strings.ContainsAny(r.name, ":*") {
			addresses = append(addresses, origins.Replace(r.name))
		}
	}
	return addresses
}

// askedAtMost is enough for the sample's objects in all their states to offer their links.
const askedAtMost = 16

// onePageOfEachRoute follows links from the given addresses, and fails on a route that it misses.
func onePageOfEachRoute(
	t *testing.T, d apptest.Demo, client *apptest.Client, from []string,
) (pages []string) {
	routes := routesOf(d)
	known := slices.Concat(from, withoutParameters(d, routes))
	for i := 0; i < len(known); i++ {
		found := slices.IndexFunc(routes, func(r *route) bool {
			return r.pattern.MatchString(known[i])
		})
		if found < 0 || noPage.MatchString(routes[found].name) || routes[found].asked >= askedAtMost {
			continue
		}
		r, reply := routes[found], client.Get(known[i])
		if r.asked++; reply.Status != http.StatusOK {
			continue
		}
		if !strings.HasPrefix(reply.Body, "<!doctype html>") {
			r.asked = askedAtMost
		} else if known = appendLinks(known, known[i], reply.Body); !r.reached {
			pages = append(pages, known[i])
		}
		r.reached = true
	}
	for _, r := range routes {
		assert.True(t, r.reached || noPage.MatchString(r.name),
			"nothing leads to %s: add an address of it to unlinked, or the route to noPage", r.name)
	}
	return pages
}

var pageLink = regexp.MustCompile(`(?:href|src|action)="(/[^"#]*)`)

func appendLinks(known []string, from, body string) []string {
	for _, match := range pageLink.FindAllStringSubmatch(body, -1) {
		address := weburl.MustParse(from).Origin() + html.UnescapeString(match[1])
		if !slices.Contains(known, address) {
			known = append(known, address)
		}
	}
	return known
}
