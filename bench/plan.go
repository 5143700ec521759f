package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

const plannedDomains = 320_000

// plan takes a registrar's list from the file to a frozen run. No worker runs, so
// nothing is fetched.
func (b bench) plan(ctx context.Context) error {
	list, err := b.writeDomains(plannedDomains, func(i int) string { return label(i) + ".test" })
	if err != nil {
		return err
	}
	fmt.Fprintln(b.out, "plan\tdomains\ttime\tpeak memory\tgoal\t")
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		var all cost
		for _, step := range []struct {
			args []string
			says string
		}{
			{[]string{"create", "All", "--kind", "domain", "--seeds", list}, "Created"},
			{[]string{"plan", "All", "--json"}, fmt.Sprintf(`"seeds":%d,`, plannedDomains)},
			{[]string{"run", "All"}, "is queued"},
		} {
			took, err := b.harvest(ctx, data, step.says, step.args...)
			if err != nil {
				return err
			}
			b.printPlanning("harvest "+step.args[0], took, "")
			all = cost{all.time + took.time, max(all.megabytes, took.megabytes)}
		}
		met := all.time < 30*time.Second && all.megabytes < 500
		b.printPlanning("together", all, "under 30 s and 500 MB: "+verdict(met))
		return expect(ctx, pool, "frozen seeds", plannedDomains, "SELECT sum(seeds) FROM crawl_jobs")
	})
}

func (b bench) printPlanning(name string, took cost, goal string) {
	fmt.Fprintf(b.out, "%s\t%d\t%.1f s\t%d MB\t%s\t\n",
		name, plannedDomains, took.time.Seconds(), took.megabytes, goal)
}

// label gives each number a name of its own, and spreads the names over the whole index.
func label(i int) string { return "d" + strconv.FormatUint(uint64(uint32(i)*2654435761), 36) }

func (b bench) writeDomains(count int, name func(int) string) (path string, _ error) {
	var list bytes.Buffer
	for i := range count {
		fmt.Fprintln(&list, name(i))
	}
	path = filepath.Join(b.dir, "domains.txt")
	return path, os.WriteFile(path, list.Bytes(), 0o600)
}

// harvest runs a harvest command, whose output must hold what it should say.
func (b bench) harvest(ctx context.Context, data, says string, args ...string) (cost, error) {
	var out strings.Builder
	took, err := b.command(ctx, &out, append([]string{"--data", data, "harvest"}, args...)...)
	if err == nil && !strings.Contains(out.String(), says) {
		err = fmt.Errorf("harvest %s said %.200q", args[0], out.String())
	}
	return took, err
}

func expect(ctx context.Context, pool *pgxpool.Pool, what string, want int, query string) error {
	var got int
	if err := pool.QueryRow(ctx, query).Scan(&got); err != nil {
		return fmt.Errorf("count %s: %w", what, err)
	}
	if got != want {
		return fmt.Errorf("%s: %d, and not %d", what, got, want)
	}
	return nil
}
