package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (b bench) ingest(ctx context.Context) error {
	const files, goal = 5, 20_000
	var paths []string
	for i := range files {
		path, err := b.writeSample(func(w *sampleWriter) error {
			return w.pages(i*smallRecords, smallRecords)
		})
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		c, err := b.command(ctx, io.Discard, append([]string{"ingest", "--data", data}, paths...)...)
		if err != nil {
			return err
		}
		var captures, bytes int64
		err = pool.QueryRow(ctx, `SELECT (SELECT count(*) FROM captures),
			pg_total_relation_size('payloads') +
			(SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_partition_tree('captures'))`,
		).Scan(&captures, &bytes)
		rate := float64(captures) / c.time.Seconds()
		fmt.Fprintln(b.out, "\nIngest\ttime\tmemory\tdatabase\tcaptures a second, goal 20,000")
		fmt.Fprintf(b.out, "%d captures in %d files\t%.1f s\t%d MB\t%d bytes each\t%.0f: %s\n",
			captures, files, c.time.Seconds(), c.megabytes, bytes/max(captures, 1), rate, verdict(
				rate >= goal,
			))
		return err
	})
}

// Two million addresses have five captures each. They are added in order, which is quicker.
const fillCaptures = `
INSERT INTO captures (captured_at, file_id, record_offset, record_length, status, self_redirect,
	url_key, url, media_type, digest)
SELECT timestamptz '2020-01-01' + n % 5 * interval '1 year', 1, n * 1000::bigint, 1000, 200, false,
	format('example,site%s)/articles/%s', 10000 + n / 500, 1000000 + n / 5),
	format('https://www.site%s.example/articles/%s', 10000 + n / 500, 1000000 + n / 5),
	'text/html', 'sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ'
FROM generate_series($1::integer, $2::integer) n`

func (b bench) closest(ctx context.Context) error {
	const captures, lookups = 10_000_000, 20_000
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		var filling errgroup.Group
		for half := range 2 {
			filling.Go(func() error {
				return postgres.Done(pool.Exec(ctx, fillCaptures, half*captures/2, (half+1)*captures/2-1))
			})
		}
		a, err := newApp(data, pool)
		err = cmp.Or(filling.Wait(), err, postgres.Done(pool.Exec(ctx, "ANALYZE captures")))
		if err != nil {
			return err
		}
		random, times := rand.New(rand.NewPCG(1, 1)), make([]time.Duration, lookups)
		for i := range times {
			n := random.IntN(captures)
			u := weburl.MustParse(
				fmt.Sprintf("https://www.site%d.example/articles/%d", 10000+n/500, 1000000+n/5),
			)
			start := time.Now()
			_, err := a.Archive.Closest(ctx, u, sampleTime.AddDate(0, -random.IntN(60), 0))
			if err != nil {
				return err
			}
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		p99 := times[lookups*99/100]
		fmt.Fprintln(b.out, "\nClosest capture\tmedian\tp99\tgoal 2 ms")
		fmt.Fprintf(
			b.out, "among 10 million\t%s\t%s\t%s\n", times[lookups/2], p99,
			verdict(p99 < 2*time.Millisecond),
		)
		return nil
	})
}
