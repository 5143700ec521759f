// Bench measures waadmin against its goals, and prints a table for each.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench is the setting of one run.
type bench struct {
	binary, dir string
	// keep is a folder for the archive that scale fills, or empty.
	keep string
	// pages selects those that scale visits, for a span of time.
	pages *regexp.Regexp
	span  time.Duration
	out   *tabwriter.Writer
}

func run(ctx context.Context) error {
	binary := flag.String("binary", "bin/waadmin", "the program to measure")
	keep := flag.String("keep", "", "a folder in which scale keeps its archive, and finds it again")
	span := flag.Duration("span", 10*time.Minute, "how long the users of scale browse, with pauses")
	pages := new(regexp.Regexp)
	flag.TextVar(pages, "pages", regexp.MustCompile(""), "a pattern for the pages that scale visits")
	flag.Parse()
	dir, err := os.MkdirTemp("", "waadmin-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // What stays is in the temporary folder.
	// Under root, the cluster runs as another user, who must get in.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	b := bench{
		binary: *binary, dir: dir, keep: *keep, pages: pages, span: *span,
		out: tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0),
	}
	all := map[string]func(context.Context) error{
		"crawl": b.crawl, "frontier": b.frontier, "plan": b.plan, "domains": b.domains,
		"access": b.access, "export": b.export, "import": b.imports,
		"index": b.index, "ingest": b.ingest, "closest": b.closest,
		"replay": b.replay, "video": b.video, "search": b.search,
		"heritrix": b.heritrix, "mixed": b.mixed, "quality": b.quality, "scale": b.scale,
	}
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(all))
	}
	for _, name := range names {
		if all[name] == nil {
			return fmt.Errorf("there is no benchmark %q", name)
		}
		if err := errors.Join(all[name](ctx), b.out.Flush()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// inNewArchive runs do on an empty archive whose cluster is up already.
func (b bench) inNewArchive(ctx context.Context, do func(string, *pgxpool.Pool) error) error {
	data := filepath.Join(b.dir, "archive")
	database, err := postgres.Open(ctx, postgres.Config{DataDir: data})
	if err != nil {
		return err
	}
	return errors.Join(do(data, database.Pool), database.Close(), os.RemoveAll(data))
}

// cost is what a command took.
type cost struct {
	time      time.Duration
	megabytes int64
}

func (b bench) command(ctx context.Context, out io.Writer, args ...string) (cost, error) {
	return measure(ctx, out, b.binary, args...)
}

func measure(ctx context.Context, out io.Writer, program string, args ...string) (cost, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Stdout, command.Stderr = out, os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, err
	}
	return cost{time.Since(start), peakOf(command)}, nil
}

// peakOf gives the most megabytes that a command had, once it has ended.
func peakOf(command *exec.Cmd) int64 {
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak / 1_000_000
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func newApp(data string, pool *pgxpool.Pool) (*app.App, error) {
	zone, err := time.LoadLocation("Europe/Prague")
	if err != nil {
		return nil, err
	}
	return app.New(app.Config{
		Pool: pool, DataDir: data, Store: filepath.Join(data, "files"), Log: slog.Default(),
		Clock: calendar.Clock{Clock: clockwork.NewRealClock(), Zone: zone},
	})
}
