package traps_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestSomeAddressesAreTrapsOnSight(t *testing.T) {
	t.Parallel()
	for target, want := range map[string]string{
		"/img/img/img/img/":               traps.RepeatingPath,
		"/x/news/a/news/b/news/c/news":    traps.RepeatingPath,
		"/a/b/a/b/a/b/a/b/a/b/a/b":        traps.RepeatingPath,
		"/?l=cs&l=cs&x=1&l=cs&l=cs":       traps.RepeatingPath,
		"/?a=1&amp;amp;amp;amp;b=2":       traps.RepeatingPath,
		"/login?next=%252525252Flogin":    traps.RepeatingPath,
		"/calendar?year=2150&month=1":     traps.Calendar,
		"/kalendar/2300-01-01":            traps.Calendar,
		"/news/news/news/1":               "",
		"/0/0/0/0/0/0/1.jpg":              "",
		"/calendar/2345/10":               "",
		"/calendar?year=2569&month=1":     "",
		"/?PHPSESSID=1":                   "",
		"/?x[]=0&x[]=0&x[]=0&x[]=0&&&&&y": "",
	} {
		trap, ok := traps.Obvious(at(target))
		assert.Equal(t, want, trap.Kind, target)
		if assert.Equal(t, want != "", ok, target) && ok {
			requireCovers(t, trap, at(target))
		}
	}
}

func TestAServerThatAnswersAnyPathIsEscaped(t *testing.T) {
	t.Parallel()
	for _, links := range [][]string{{"more/"}, {"a/b/"}, {"news/", "about/", "shop/", "team/"}} {
		s := func(weburl.URL) (string, []string) { return "Home", links }
		requireEscaped(t, explore(t, s, 1000, "/"), traps.RepeatingPath)
	}
}

func TestSeenKeyDropsOnlySessionIDs(t *testing.T) {
	t.Parallel()
	const id = "0a1b2c3d4e5f60718293a4b5c6d7e8f9"
	for target, want := range map[string]string{
		"/A?x=1&PHPSESSID=q&y=2":               "/A?x=1&y=2",
		"/a;jsessionid=" + id + ".n1?b":        "/a?b",
		"/(S(lit3py55t21z5v55vlm25s55))/a.asp": "/a.asp",
		"/?CFID=1&CFTOKEN=2":                   "/",
		"/?sid=" + id:                          "/",
		"/showthread.php?s=" + id + "&t=1":     "/showthread.php?t=1",
		"/img.php?s=" + id:                     "",
		"/?sid=1234&session=2019-spring&":      "",
		"/?cfid=7&sid=" + id[:24]:              "",
		"/wiki/A_(b)?":                         "",
	} {
		trap, ok := traps.SessionTrap(at(target))
		if assert.Equal(t, want != "", ok, target); ok {
			requireCovers(t, trap, at(target))
		} else {
			want = target
		}
		assert.Equal(t, origin+want, traps.SeenKey(at(target)))
	}
	assert.Equal(t, "https://www.a.cz/B", traps.SeenKey(weburl.MustParse("https://www.a.cz/B")))
}

func TestASiteThatHandsOutSessionsIsTakenOnce(t *testing.T) {
	t.Parallel()
	visits := 0
	o := explore(t, func(weburl.URL) (text string, links []string) {
		visits++
		for page := range 20 {
			links = append(links, fmt.Sprintf("/%d?PHPSESSID=%x", page, visits))
		}
		return "", links
	}, 100, "/")
	requireEscaped(t, o, traps.Session)
	assert.Len(t, o.fetched, 21)
}

// shop offers each filter that can be added to a list, and an item for each single one.
func shop(add func(query url.Values, name, value string)) site {
	return func(u weburl.URL) (text string, links []string) {
		_, current, _ := strings.Cut(u.RequestURI(), "?")
		for i := 0; i < 24 && u.Path() == "/shop"; i++ {
			query, _ := url.ParseQuery(current)
			add(query, "f"+spell(i/4), spell(i))
			links = append(links, "/shop?"+query.Encode())
		}
		return current, append(links, "/item?id="+spell(len(current)))
	}
}

func TestCombinationsOfFiltersEnd(t *testing.T) {
	t.Parallel()
	with := func(values []string, value string) []string {
		return slices.Compact(slices.Sorted(slices.Values(append(values, value))))
	}
	for _, add := range []func(url.Values, string, string){
		url.Values.Set,
		func(q url.Values, name, value string) { q[name+"[]"] = with(q[name+"[]"], value) },
		func(q url.Values, _, value string) {
			chosen := strings.Fields(strings.ReplaceAll(q.Get("f"), ",", " "))
			q.Set("f", strings.Join(with(chosen, value), ","))
		},
	} {
		requireEscaped(t, explore(t, shop(add), 2000, "/shop"), traps.Filters)
	}
}

func TestRealContentIsAdmittedEvenIfItsPagesLookAlike(t *testing.T) {
	t.Parallel()
	for name, address := range map[string]func(n int) string{
		"articles": func(n int) string { return fmt.Sprint("/article?id=", n) },
		"numbered": func(n int) string { return fmt.Sprint("/d/", n) },
		"packed":   func(n int) string { return fmt.Sprint("/d/", 20040000+n) },
		"lettered": func(n int) string { return fmt.Sprint("/show?d=", n) },
		"threads":  func(n int) string { return fmt.Sprintf("/thread/%d/%d", 1000+n/15, n%15) },
		"paged":    func(n int) string { return fmt.Sprint("/list?a=1&b=2&c=3&page=", n) },
		"blog": func(n int) string {
			return fmt.Sprintf("/%d/%02d/%s", 1995+n/1000, n%12+1, spell(n))
		},
		"verses": func(n int) string {
			all := fmt.Sprintf("book=%d chapter=%d verse=%d", n/900+1, n/30%30+1, n%30+1)
			parts := strings.Fields(all)
			return "/bible?" + strings.Join(parts[:min(n%7+1, 3)], "&")
		},
		"joomla": func(n int) string {
			parts := []string{"option=a", "view=b", "Itemid=3", "catid=4", "lang=cs"}
			return fmt.Sprint("/?id=", n/5, "&", strings.Join(slices.Delete(parts, n%5, n%5+1), "&"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			watch := traps.New()
			for n := range 30_000 {
				u := at(address(n))
				if trap, ok := watch.Admit(u); !ok {
					require.Fail(t, "refused", "%+v", trap)
				}
				watch.Saw(u, 1)
			}
			restored(t, watch)
		})
	}
}
