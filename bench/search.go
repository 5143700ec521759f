package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	searchTexts = 1_000_000
	searchSites = 2000
	textWords   = 120
)

// prose draws words by Zipf's law from 200,000, so that the commonest is in nearly every text.
type prose struct{ *rand.Zipf }

func newProse(seed uint64) prose {
	return prose{rand.NewZipf(rand.New(rand.NewPCG(seed, 1)), 1.05, 2.7, 200_000)}
}

func (p prose) words(n int) (list []string) {
	for range n {
		list = append(list, "w"+strconv.FormatUint(p.Uint64(), 36))
	}
	return list
}

func siteName(n int) string { return fmt.Sprintf("site%d.example", n*searchSites/searchTexts) }

func (b bench) search(ctx context.Context) error {
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		a, err := newApp(data, pool)
		// Every tenth site's contract is missing, as if it had ended.
		for site := 0; site < searchSites && err == nil; site++ {
			if site%10 != 0 {
				err = sign(ctx, a, siteName(site*searchTexts/searchSites))
			}
		}
		if err == nil {
			err = fillTexts(ctx, a, pool)
		}
		if err != nil {
			return err
		}
		return b.timeSearches(ctx, a.Search)
	})
}

// fillTexts makes the index of terms at the end, which is quicker and gives the same.
func fillTexts(ctx context.Context, a *app.App, pool *pgxpool.Pool) error {
	const batch = 1000
	if _, err := pool.Exec(ctx, "DROP INDEX text_index_terms"); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(2)
	for first := 0; first < searchTexts; first += batch {
		group.Go(func() error {
			readings := make([]search.Reading, batch)
			for i := range readings {
				readings[i] = reading(first + i)
			}
			return a.Search.Add(ctx, readings)
		})
	}
	return postgres.InTurn(group.Wait, func() error {
		return postgres.Done(pool.Exec(ctx, `SET maintenance_work_mem = '2GB';
			CREATE INDEX text_index_terms ON text_index USING gin (terms)`))
	}, func() error { return postgres.Done(pool.Exec(ctx, "VACUUM ANALYZE")) })
}

func reading(n int) (r search.Reading) {
	words := newProse(uint64(n)).words(textWords)
	r.Title, r.Body = strings.Join(words[:5], " "), strings.Join(words[5:], " ")
	r.URL = weburl.MustParse(fmt.Sprintf("https://%s/articles/%d", siteName(n), n))
	r.At = sampleTime.AddDate(-n%10, 0, 0)
	r.MediaType = "text/html"
	r.Contracted = true
	r.Record.Offset = int64(n)
	return r
}

// timeSearches takes each query from a text, so that common words are asked for as often as they
// occur.
func (b bench) timeSearches(ctx context.Context, desk *search.Desk) error {
	kinds := []struct{ name, query string }{
		{"a word", "%[1]s"},
		{"two words", "%[1]s %[3]s"},
		{"a phrase", `"%[1]s %[2]s"`},
		{"with an exclusion", "%[1]s %[3]s -%[4]s"},
		{"on a site", "%[1]s"},
		{"in a year", "%[1]s"},
	}
	random, all := rand.New(rand.NewPCG(7, 7)), []time.Duration{}
	fmt.Fprintln(b.out, "\nSearch among 1,000,000 texts\tmedian\tp95\tgoal 300 ms")
	report := func(name string, times []time.Duration) {
		slices.Sort(times)
		p95 := times[len(times)*95/100]
		fmt.Fprintf(b.out, "%s\t%d ms\t%d ms\t%s\n", name, times[len(times)/2].Milliseconds(),
			p95.Milliseconds(),
			verdict(p95 < 300*time.Millisecond))
	}
	for _, kind := range kinds {
		times := make([]time.Duration, 100)
		for i := range times {
			n := random.IntN(searchTexts)
			w := strings.Fields(reading(n).Body)
			request := search.Request{
				Query: fmt.Sprintf(kind.query, w[0], w[1], w[9], newProse(random.Uint64()).words(1)[0]),
			}
			switch kind.name {
			case "on a site":
				request.Site = siteName(n)
			case "in a year":
				request.Year = reading(n).At.Year()
			}
			start := time.Now()
			if _, err := desk.Search(ctx, request); err != nil {
				return fmt.Errorf("%s: %w", request.Query, err)
			}
			times[i] = time.Since(start)
		}
		all = append(all, times...)
		report(kind.name, times)
	}
	report("all", all)
	return nil
}
