package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/web"
)

const staffSite, portalSite = "staff", "portal"

//go:embed scale_pages.txt
var pageList string

// page is a route with one kind of query.
type page struct {
	site  string
	needs accounts.Permission
	// values has those that may stand for each {name} in the template.
	template string
	values   map[string][]string
}

var (
	blank     = regexp.MustCompile(`\{\w+\}`)
	parameter = regexp.MustCompile(`:\w+|\*`)
)

// address is another for each turn, as far as the samples go.
func (p page) address(turn int) string {
	return blank.ReplaceAllStringFunc(p.template, func(name string) string {
		turn += 7
		return url.QueryEscape(p.values[name][turn%len(p.values[name])])
	})
}

// findPages takes the routes from the routers, and their samples from the list.
func findPages(
	ctx context.Context, a *app.App, pool *pgxpool.Pool,
) (pages []page, omitted []string, _ error) {
	values, err := sampleValues(ctx, pool)
	staff, portal, _ := a.Routers(app.Exposure{})
	for site, router := range map[string]*web.Router{staffSite: staff, portalSite: portal} {
		for route, needs := range router.Routes() {
			if route.Method != http.MethodGet {
				continue
			}
			templates, reason := samplesOf(site, route.Path)
			if reason != "" {
				omitted = append(omitted, site+" "+reason)
			}
			for _, template := range templates {
				pages = append(pages, page{site, needs, template, values})
			}
		}
	}
	slices.SortFunc(pages, func(a, b page) int {
		return cmp.Or(cmp.Compare(b.site, a.site), cmp.Compare(a.template, b.template))
	})
	slices.Sort(omitted)
	return pages, slices.Compact(omitted), err
}

// samplesOf gives a route's addresses, or why it has none.
func samplesOf(site, path string) (templates []string, reason string) {
	var queries []string
	filled := path
	for line := range strings.Lines(pageList) {
		f := strings.Fields(line)
		switch {
		case len(f) < 3 || f[0] != site && f[0] != "both":
		case f[2][0] == '{' && strings.HasPrefix(path, f[1]):
			if filled == path {
				filled = replaceInTurn(path, f[2:])
			}
		case !fits(f[1], path):
		case f[2][0] == '?':
			queries = append(queries, f[2:]...)
		default:
			return nil, f[1] + "\t" + strings.Join(f[2:], " ")
		}
	}
	if parameter.MatchString(filled) {
		return nil, path + "\tNO SAMPLE: add one to scale_pages.txt"
	}
	if len(queries) == 0 {
		queries = []string{"?"}
	}
	for _, query := range queries {
		templates = append(templates, strings.TrimSuffix(filled+query, "?"))
	}
	return templates, ""
}

func fits(pattern, path string) bool {
	start, open := strings.CutSuffix(pattern, "*")
	return pattern == path || open && strings.HasPrefix(path, start)
}

func replaceInTurn(path string, names []string) string {
	return parameter.ReplaceAllStringFunc(path, func(left string) string {
		if len(names) > 0 {
			left, names = names[0], names[1:]
		}
		return left
	})
}

// sampleValues runs the list's queries, and adds words as people would look for them: a common
// one as often as a rare one.
func sampleValues(ctx context.Context, pool *pgxpool.Pool) (map[string][]string, error) {
	values := map[string][]string{}
	words, random := newVocabulary(), rand.New(rand.NewPCG(5, 5))
	for range 200 {
		values["{word}"] = append(values["{word}"], words.phrase(random, 1))
		values["{words}"] = append(values["{words}"], words.phrase(random, 2))
		values["{keyword}"] = append(values["{keyword}"], words.draw(random, keywordCount))
	}
	for line := range strings.Lines(pageList) {
		name, query, _ := strings.Cut(line, " ")
		if !blank.MatchString(name) {
			continue
		}
		rows, _ := pool.Query(ctx,
			"SELECT v::text FROM ("+query+") sample (v) ORDER BY hashtext(v::text) LIMIT 200")
		found, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if values[name] = found; len(found) == 0 {
			return nil, fmt.Errorf("find samples of %s: %w", name, cmp.Or(err, pgx.ErrNoRows))
		}
	}
	return values, nil
}
