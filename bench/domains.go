package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// domains has two workers go through a stepped harvest, and kills one of them on the way.
// Nothing hurries the takeover of its jobs.
func (b bench) domains(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Minute)
	defer cancel()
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
			"--seeds", list, "--delay", "0",
			"--steps", strconv.Itoa(firstLimit), "--max-documents", strconv.Itoa(lastLimit))
		if err != nil {
			return err
		}
		took, err := b.harvestWithAKill(ctx, data, pool)
		if err != nil {
			return err
		}
		documents, err := sites.check(ctx, pool)
		if err != nil {
			return err
		}
		fmt.Fprintln(b.out, "stepped harvest\tdomains\tdocuments\ttime\ttakeover\tgoal\t")
		fmt.Fprintf(b.out, "two workers, one killed\t%d\t%d\t%.1f s\t%.1f s\t%s\t\n",
			simulatedDomains, documents, took.whole.Seconds(), took.takeover.Seconds(),
			"each document once, takeover within 120 s: "+verdict(took.takeover < 2*time.Minute))
		return nil
	})
}

type harvestTimes struct{ whole, takeover time.Duration }

func (b bench) harvestWithAKill(
	ctx context.Context, data string, pool *pgxpool.Pool,
) (took harvestTimes, err error) {
	var workers [2]*exec.Cmd
	for i := range workers {
		workers[i] = exec.CommandContext(ctx, b.binary, "worker", "--data", data,
			"--reach", "127.0.0.0/8", "--chromium", "none", "--log-level", "warn")
		workers[i].Stderr = os.Stderr
		if err := workers[i].Start(); err != nil {
			return took, err
		}
		defer stopWorker(workers[i])
	}
	start := time.Now()
	if _, err := b.harvest(ctx, data, "Run 1", "run", "All"); err != nil {
		return took, err
	}
	if took.takeover, err = killOnTheWay(ctx, pool, workers[0]); err != nil {
		return took, err
	}
	err = await(ctx, pool, `SELECT bool_and(finished_at IS NOT NULL AND NOT continues) FROM runs`)
	took.whole = time.Since(start)
	return took, err
}

// killOnTheWay gives the time until each job that was at work has been taken up again or done.
func killOnTheWay(
	ctx context.Context, pool *pgxpool.Pool, worker *exec.Cmd,
) (time.Duration, error) {
	// A worker takes four jobs, so with more at work each has some.
	err := await(ctx, pool, `SELECT count(*) FILTER (WHERE done) >= 4
		AND count(*) FILTER (WHERE lease_until IS NOT NULL AND documents > 0) > 4 FROM crawl_jobs`)
	if err != nil {
		return 0, err
	}
	if err := worker.Process.Kill(); err != nil {
		return 0, err
	}
	_ = worker.Wait() // It can only tell of the kill.
	killed := time.Now()
	var jobs, leases []int32
	err = pool.QueryRow(ctx, `SELECT array_agg(number), array_agg(lease)
		FROM crawl_jobs WHERE lease_until IS NOT NULL`).Scan(&jobs, &leases)
	if err != nil {
		return 0, err
	}
	err = await(ctx, pool, `SELECT count(*) = 0 FROM crawl_jobs
		JOIN unnest($1::integer[], $2::integer[]) AS held (number, lease) USING (number, lease)
		WHERE run_id = 1`, jobs, leases)
	return time.Since(killed), err
}

func stopWorker(worker *exec.Cmd) {
	err := worker.Process.Signal(syscall.SIGTERM)
	if errors.Is(err, os.ErrProcessDone) {
		return
	}
	if err := errors.Join(err, worker.Wait()); err != nil {
		fmt.Fprintln(os.Stderr, "bench: stop a worker:", err)
	}
}

// await asks until the answer is true.
func await(ctx context.Context, pool *pgxpool.Pool, question string, args ...any) error {
	for ; ; time.Sleep(100 * time.Millisecond) {
		var yes bool
		if err := pool.QueryRow(ctx, question, args...).Scan(&yes); err != nil || yes {
			return err
		}
	}
}
