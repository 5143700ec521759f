package sites

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

const monthPath = "/mesic/%d-%02d"

// serveCalendar is a crawler trap: every month links to the next.
func serveCalendar(w http.ResponseWriter, r *http.Request) {
	year, month, _ := time.Now().Date()
	if r.URL.Path != "/" {
		_, err := fmt.Sscanf(r.URL.Path, monthPath, &year, &month)
		if err != nil || month < time.January || month > time.December {
			http.NotFound(w, r)
			return
		}
	}
	first := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	next := first.AddDate(0, 1, 0)
	body := fmt.Sprintf("<ol>\n%s</ol>\n<a href=%q>%s →</a>\n",
		days(first), fmt.Sprintf(monthPath, next.Year(), next.Month()), monthName(next))
	site{name: "kalendar", charset: "utf-8"}.writePage(w, monthName(first), body)
}

func monthName(t time.Time) string {
	names := [...]string{
		"Leden", "Únor", "Březen", "Duben", "Květen", "Červen",
		"Červenec", "Srpen", "Září", "Říjen", "Listopad", "Prosinec",
	}
	return fmt.Sprintf("%s %d", names[t.Month()-1], t.Year())
}

func days(first time.Time) string {
	events := [...]string{
		"Farmářský trh", "Koncert v kostele", "Cestopisná beseda", "Turnaj v šachu", "Dílna pro děti",
	}
	var list strings.Builder
	sinceMonday := (int(first.Weekday()) + 6) % 7
	list.WriteString(strings.Repeat("<li></li>\n", sinceMonday))
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		fmt.Fprintf(&list, "<li>%d", day.Day())
		if day.YearDay()%4 == 0 {
			fmt.Fprintf(&list, " <b>%s</b>", events[day.YearDay()%len(events)])
		}
		list.WriteString("</li>\n")
	}
	return list.String()
}
