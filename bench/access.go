package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	warmUpRounds = 200
	timedRounds  = 2000
)

// probe is one thing to time. It is given a random number.
type probe struct {
	name string
	do   func(context.Context, int) error
}

// access times decisions, from the address as text to the level. Beside them,
// PostgreSQL looks up one contract by its primary key.
func (b bench) access(ctx context.Context) error {
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		a, err := withRules(ctx, data, pool)
		if err != nil {
			return err
		}
		probes := append(decisions(a.Access), bareLookup(pool))
		times, err := timeInTurns(ctx, probes)
		if err != nil {
			return err
		}
		fmt.Fprintf(b.out, "access, %d contracts, %d takedowns\tmedian\t99th percentile\tgoal\t\n",
			contractCount, takedownCount)
		peer := len(probes) - 1
		for i, p := range probes[:peer] {
			b.printTimes("waadmin, "+p.name, times[i], "")
		}
		mixed := slices.Concat(times[:peer]...)
		b.printTimes("waadmin, all of these", mixed, fmt.Sprintf(
			"under 1 ms: median %s, 99th percentile %s",
			verdict(percentile(mixed, 50) < 1), verdict(percentile(mixed, 99) < 1)))
		b.printTimes(probes[peer].name, times[peer], "")
		return nil
	})
}

func decisions(desk *access.Desk) []probe {
	captured := time.Date(2021, time.March, 1, 12, 0, 0, 0, time.UTC)
	on := func(name, format string, sites int, want access.Reason) probe {
		return probe{name, func(ctx context.Context, n int) error {
			u, err := weburl.Parse(fmt.Sprintf(format, site(n%sites)))
			if err != nil {
				return err
			}
			d, err := desk.Decide(ctx, access.Capture{URL: u, At: captured})
			if err == nil && d.Reason != want {
				return fmt.Errorf("%s is %s, and should be %s", u, d.Reason, want)
			}
			return err
		}}
	}
	const deep = "https://www.%s/a/b/c/d/e/f/g/h/page.html;v=2?id=7&lang=cs"
	return []probe{
		on("home page", "https://www.%s/", contractCount, access.UnderContract),
		on("deep path with a query", deep, contractCount, access.UnderContract),
		on("excluded", "https://%s/private/a.pdf", contractCount, access.Excluded),
		on("taken down", "https://%s/removed/a.html", takedownCount, access.TakenDown),
		on("no contract", "https://no-%s/news/a.html", contractCount, access.NoContract),
	}
}

func bareLookup(pool *pgxpool.Pool) probe {
	return probe{"bare lookup by primary key", func(ctx context.Context, n int) error {
		const query = "SELECT number FROM contracts WHERE id = $1"
		return pool.QueryRow(ctx, query, 1+n%contractCount).Scan(new(string))
	}}
}

// timeInTurns lets the probes alternate, so that a busy moment slows them all alike.
func timeInTurns(ctx context.Context, probes []probe) ([][]time.Duration, error) {
	random := rand.New(rand.NewPCG(1, 1))
	times := make([][]time.Duration, len(probes))
	for round := range warmUpRounds + timedRounds {
		for i, p := range probes {
			start := time.Now()
			if err := p.do(ctx, random.Int()); err != nil {
				return nil, err
			}
			if round >= warmUpRounds {
				times[i] = append(times[i], time.Since(start))
			}
		}
	}
	return times, nil
}

// percentile is in milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100].Seconds() * 1000
}

func (b bench) printTimes(name string, times []time.Duration, goal string) {
	fmt.Fprintf(b.out, "%s\t%.2f ms\t%.2f ms\t%s\t\n",
		name, percentile(times, 50), percentile(times, 99), goal)
}
