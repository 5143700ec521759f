package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// quality times the checks of one harvest's results. No worker has begun them.
func (b bench) quality(ctx context.Context) error {
	sites := newCountry()
	defer sites.Close()
	list, err := b.writeDomains(simulatedDomains, func(i int) string {
		return sites.home(newDomain(i).name)
	})
	if err != nil {
		return err
	}
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		_, err := b.harvest(ctx, data, "Created", "create", "All", "--kind", "domain",
			"--seeds", list, "--delay", "0", "--max-documents", strconv.Itoa(lastLimit))
		if err != nil {
			return err
		}
		_, err = b.harvest(ctx, data, "", "run", "All", "--wait", "--reach", "127.0.0.0/8")
		if err != nil {
			return err
		}
		return b.timeChecks(ctx, data, pool)
	})
}

func (b bench) timeChecks(ctx context.Context, data string, pool *pgxpool.Pool) error {
	var early, documents int
	err := pool.QueryRow(ctx, `SELECT (SELECT count(*) FROM assessments), sum(documents)
		FROM results`).Scan(&early, &documents)
	if err != nil || early > 0 {
		return cmp.Or(err, fmt.Errorf("%d results were checked before the timing", early))
	}
	command := exec.CommandContext(ctx, b.binary, "qa", "report", "1", "--json", "--data", data)
	start := time.Now()
	report, err := command.Output()
	took := time.Since(start)
	var results []struct{ Verdict string }
	if err := cmp.Or(err, json.Unmarshal(report, &results)); err != nil {
		return err
	}
	counts := map[string]int{}
	for _, r := range results {
		counts[r.Verdict]++
	}
	fmt.Fprintln(b.out, "checks\tresults\tdocuments\tpass\treview\tfail\ttime\tgoal\t")
	fmt.Fprintf(b.out, "qa report\t%d\t%d\t%d\t%d\t%d\t%.1f s\t%s\t\n", len(results), documents,
		counts["pass"], counts["review"], counts["fail"], took.Seconds(),
		"10,000 in under 60 s: "+verdict(len(results) == simulatedDomains && took < time.Minute))
	return nil
}
