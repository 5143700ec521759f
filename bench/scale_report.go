package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/postgres"
)

const pageGoal = 100 // milliseconds

func (b bench) printPages(v *visit, paced, rushed []timing) {
	fmt.Fprintf(b.out, "\n%d users\tasked\tmedian\tp95\tunder %d ms\twithout pauses: p95\n",
		userCount, pageGoal)
	missed := 0
	for i, p := range v.pages {
		others := func(t timing) bool { return t.page != i }
		own := slices.DeleteFunc(slices.Clone(paced), others)
		if !b.printPage(p.site+" "+p.template, own, slices.DeleteFunc(slices.Clone(rushed), others)) {
			missed++
		}
	}
	b.printPage("all requests", paced, rushed)
	fmt.Fprintf(b.out, "\n%d of %d pages miss. Requests a second: %.0f, and without pauses %.0f.\n",
		missed, len(v.pages), float64(len(paced))/b.span.Seconds(),
		float64(len(rushed))/(b.span/3).Seconds())
	fmt.Fprintf(b.out, "\nNot visited:\n%s\n", strings.Join(v.omitted, "\n"))
}

func (b bench) printPage(name string, paced, rushed []timing) (met bool) {
	at := func(timings []timing, percent int) float64 {
		if len(timings) == 0 {
			return math.NaN()
		}
		times := postgres.Map(timings, func(t timing) time.Duration { return t.took })
		return percentile(times, percent)
	}
	met = at(paced, 95) < pageGoal
	fmt.Fprintf(b.out, "%s\t%d\t%.0f ms\t%.0f ms\t%s\t%.0f ms\n",
		name, len(paced), at(paced, 50), at(paced, 95), verdict(met), at(rushed, 95))
	return met
}
