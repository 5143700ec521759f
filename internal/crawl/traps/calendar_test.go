package traps_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

var today = time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)

// calendarSite links each page to those some steps away. It returns its first address too.
func calendarSite(address, event func(time.Time) string, steps ...[2]int) (site, string) {
	days := map[string]time.Time{address(today): today}
	return func(u weburl.URL) (text string, links []string) {
		day := days[u.RequestURI()]
		for _, step := range steps {
			for _, sign := range []int{1, -1} {
				next := day.AddDate(0, sign*step[0], sign*step[1])
				days[address(next)] = next
				links = append(links, address(next))
			}
		}
		return day.Format("<h1>Monday, 2 January 2006</h1>") + event(day), links
	}, address(today)
}

var daily, monthly, yearly, byDecade = [2]int{0, 1}, [2]int{1, 0}, [2]int{12, 0}, [2]int{120, 0}

func layout(format string) func(time.Time) string {
	return func(day time.Time) string { return day.Format(format) }
}

func noEvents(time.Time) string { return "Nothing is on." }

func TestAnEmptyCalendarEnds(t *testing.T) {
	t.Parallel()
	for format, step := range map[string][2]int{
		"/calendar/2006/1": monthly, "/2006/01/": monthly, "/akce?rok=2006&mesic=1": monthly,
		"/?y=2006&m=01&d=02": daily, "/events/2006-01-02/": daily, "/x?date=20060102": daily,
		"/program?od=2.1.2006&typ=kino": daily, "/?cal[year]=2006": yearly,
		"/kalendar/2006": yearly, "/cal/2006/01/02/list": daily, "/?month=200601": monthly,
	} {
		s, start := calendarSite(layout(format), noEvents, step)
		o := explore(t, s, 1500, start)
		assert.True(t, o.ended, format)
		assert.Equal(t, map[string]bool{traps.Calendar: true}, o.kinds, format)
	}
}

func TestACalendarOfOffsetsOrSecondsEnds(t *testing.T) {
	t.Parallel()
	for _, address := range []func(time.Time) string{
		func(day time.Time) string { return fmt.Sprint("/?time=", day.Unix()) },
		func(day time.Time) string { return fmt.Sprint("/?week=", (day.Unix()-today.Unix())/604800) },
	} {
		s, start := calendarSite(address, noEvents, [2]int{0, 7})
		requireEscaped(t, explore(t, s, 300, start), traps.Calendar)
	}
}

func TestACalendarWithLinksToOtherYearsEnds(t *testing.T) {
	t.Parallel()
	s, start := calendarSite(layout("/2006/01/"), noEvents, monthly, yearly, byDecade)
	requireEscaped(t, explore(t, s, 600, start), traps.Calendar)
}

func TestEveryEventOfACalendarIsReached(t *testing.T) {
	t.Parallel()
	for name, every := range map[string]int{"daily": 1, "monthly": 30, "seldom": 600} {
		var events []string
		event := func(day time.Time) string {
			n := int(day.Unix() / 86400)
			if day.Year() < 2005 || day.Year() > 2027 || n%every != 0 {
				return noEvents(day)
			}
			return "Concert of " + spell(n)
		}
		for day := today.AddDate(-22, 0, 0); day.Year() < 2029; day = day.AddDate(0, 0, 1) {
			if event(day) != noEvents(day) {
				events = append(events, day.Format("/calendar/2006/01/02"))
			}
		}
		s, start := calendarSite(layout("/calendar/2006/01/02"), event, daily)
		o := explore(t, s, 11_000, start)
		requireEscaped(t, o, traps.Calendar)
		for _, address := range events {
			assert.True(t, o.fetched[address], "%s: %s", name, address)
		}
	}
}

func TestDaysThatDifferOnlyInFiguresOrFilesAreKept(t *testing.T) {
	t.Parallel()
	for _, event := range []func(time.Time) string{
		layout(`<img src="/webcam/20060102.jpg">`),
		layout(`<a href="/issue-20060102.pdf">Download</a>`),
		layout("1,1 2,2 3,3 4,4 5,5 6,6 7,7 0,20060102"),
	} {
		s, start := calendarSite(layout("/?date=2006-01-02"), event, daily)
		assert.Empty(t, explore(t, s, 3000, start).kinds)
	}
}

func TestALinkIntoTheDistantPastOfAnEmptyCalendarIsTried(t *testing.T) {
	t.Parallel()
	watch := traps.New()
	for months := range 30 {
		watch.Saw(at(today.AddDate(0, -months, 0).Format("/2006/01")), 1)
	}
	_, near := watch.Admit(at("/2024/02"))
	_, far := watch.Admit(at("/1998/05"))
	assert.False(t, near)
	assert.True(t, far)
}
